"""What lies over a scene while nobody is visiting."""
