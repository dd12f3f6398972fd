"""One module for each pattern format."""
