"""The soup search: it runs random starts to their end, and counts what they leave."""
