"""The teacher's desk: the Class page, with a sheet that lies over the picture."""
