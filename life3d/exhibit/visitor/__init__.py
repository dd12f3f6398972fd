"""What a visitor can do at the kiosk."""
