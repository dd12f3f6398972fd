"""3D models, to print or to view."""
