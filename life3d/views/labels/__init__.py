"""Choosing and placing the labels of a frame."""
