"""Models with chance: their files, their rules and their sentences."""
