"""Stands at past commits, ranks with what was known then, and compares with what followed."""
