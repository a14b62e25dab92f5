"""One function's own history, found by reading the versions that it was in."""
