"""What is kept of a visit: its tower in the garden, and its keepsake."""
