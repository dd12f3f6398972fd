"""Splitting a world into objects, and counting and naming them."""
