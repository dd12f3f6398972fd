"""What the side panel holds. Each page lists its controls anew whenever it is asked."""
