"""Measures one version of one source file."""
