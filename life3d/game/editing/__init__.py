"""Changing cells, and undoing the changes."""
