"""Making new worlds from old ones: cutting, turning, joining and resizing."""
