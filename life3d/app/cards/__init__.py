"""What the cards over the picture hold."""
