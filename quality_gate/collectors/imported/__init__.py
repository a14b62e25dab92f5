"""Metrics that other tools measured."""
