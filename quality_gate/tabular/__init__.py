"""Columns of numbers, and the reading of them from tables as people save them."""
