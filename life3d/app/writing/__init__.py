"""Writing files in the background, and telling the user how that went."""
