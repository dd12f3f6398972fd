"""Painting captions and labels."""
