"""What is kept on disk: the cache, and the files that a user names."""
