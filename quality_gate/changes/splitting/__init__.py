"""Splits a change into the pieces that need reading, and the functions that only moved."""
