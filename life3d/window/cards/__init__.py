"""What lies over the picture."""
