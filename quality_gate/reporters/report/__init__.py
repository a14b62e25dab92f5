"""The formats of `report`."""
