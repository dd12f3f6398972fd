"""The kiosk: a supervisor process, and the display process that it keeps alive."""
