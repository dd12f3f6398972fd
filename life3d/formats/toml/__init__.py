"""TOML files that people write by hand."""
