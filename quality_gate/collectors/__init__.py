"""Facts about code and its history."""
