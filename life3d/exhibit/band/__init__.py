"""The band along the foot of the screen, which holds the invitation or the buttons."""
