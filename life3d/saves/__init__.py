"""The save file, and the shelf that keeps it."""
