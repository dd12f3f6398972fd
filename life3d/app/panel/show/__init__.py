"""What a curator edits: the words of a scene, and a show. Each change is written at once."""
