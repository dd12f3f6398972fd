"""The kinds of world, and how to make the right one."""
