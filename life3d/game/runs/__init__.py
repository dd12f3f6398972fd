"""A run's generations, and which of them is on screen."""
