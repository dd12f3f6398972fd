"""Saved games: the file format, where the user left off, bookmarks, and My boards."""
