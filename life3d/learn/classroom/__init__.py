"""A class that shares one folder."""
