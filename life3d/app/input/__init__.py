"""What touches, clicks and drags in the picture mean."""
