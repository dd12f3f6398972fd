"""What views make a frame from."""
