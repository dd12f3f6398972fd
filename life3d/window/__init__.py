"""The main window: panel, cards, actions and dialogs."""
