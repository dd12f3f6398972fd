"""Puzzles, their goals, and the attempt in progress."""
