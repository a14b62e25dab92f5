"""The formats of `quality-gate check`."""
