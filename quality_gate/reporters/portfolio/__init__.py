"""The formats of `portfolio`."""
