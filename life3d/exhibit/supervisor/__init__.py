"""The process that keeps the display running."""
