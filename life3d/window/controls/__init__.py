"""Qt widgets for the app's records of controls. Each shows its record, and decides nothing."""
