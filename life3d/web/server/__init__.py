"""The server from which a class gets the page, and to which it sends its work."""
