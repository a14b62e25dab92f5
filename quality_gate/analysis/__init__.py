"""Each analysis joins collectors to scoring and returns a plain result."""
