"""What is being played, with no window: the timeline, the editor, puzzles, scenes and saves."""
