"""Finds and reads Golly's .rule files."""
