"""Stepping a world by one generation or by very many."""
