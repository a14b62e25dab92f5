"""Settings and quality models, checked once at the edge."""
