"""Readers that build no tree: for patches, for languages without a grammar, and where a parse would cost too much."""
