"""The colours of the scene and of its cells."""
