"""Puzzles: their files, their goals, and the one in progress."""
