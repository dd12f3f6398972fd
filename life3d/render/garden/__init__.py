"""The garden: many towers in rows, each drawn once, which pass behind the picture."""
