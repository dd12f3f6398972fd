"""The pages of the side panel, one file each."""
