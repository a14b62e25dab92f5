"""What is kept on disk: the baseline and the cache."""
