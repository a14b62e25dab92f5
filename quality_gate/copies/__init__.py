"""Finds the code that a change copied from elsewhere in the repository."""
