"""The formats of `quality-gate bugs`."""
