"""`mark`: records, lists and removes what was read."""
