"""Readers that go by tokens and build no tree."""
