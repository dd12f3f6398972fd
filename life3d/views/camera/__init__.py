"""Moving the camera."""
