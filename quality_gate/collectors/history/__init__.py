"""Commits, the versions of each file that they made, and what became of each line."""
