"""What commit messages and trackers say about fixes."""
