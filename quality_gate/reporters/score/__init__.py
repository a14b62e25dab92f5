"""The formats of `score`."""
