"""One module for each command of `life3d`."""
