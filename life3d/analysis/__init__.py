"""What a world does: its fate, its objects, and why each cell lives or dies."""
