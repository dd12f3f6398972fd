"""Highlights, arrows and other marks in the scene."""
