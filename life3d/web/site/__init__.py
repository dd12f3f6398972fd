"""Builds the static site. This runs on the desktop, and never in the browser."""
