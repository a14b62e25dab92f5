"""The metrics that come from history."""
