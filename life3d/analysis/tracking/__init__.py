"""Following the objects of a run while it plays."""
