"""Copied code: a cheap test that finds where to look, and an exact one on the syntax tree."""
