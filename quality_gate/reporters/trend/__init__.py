"""The formats of `trend`."""
