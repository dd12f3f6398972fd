"""The user's folders of pattern files."""
