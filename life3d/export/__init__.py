"""Pictures, films and solids of a scene."""
