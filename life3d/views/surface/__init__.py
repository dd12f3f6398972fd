"""A board bent until its joined edges meet."""
