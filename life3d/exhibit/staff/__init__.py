"""What only staff may do."""
