"""Lessons: their files, their steps, and the one in progress."""
