"""Text as people save, paste and type it."""
