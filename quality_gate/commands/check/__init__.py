"""`check`: whether a change made things worse."""
