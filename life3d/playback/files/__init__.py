"""The keys and the layout of a scene file."""
