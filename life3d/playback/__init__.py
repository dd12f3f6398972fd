"""Scenes and playlists, and the performer that plays a scene the same way each time."""
