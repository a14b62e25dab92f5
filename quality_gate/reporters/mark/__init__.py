"""The formats of `mark`."""
