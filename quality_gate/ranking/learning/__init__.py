"""What a repository's own recent past adds to the model: which identifiers go with more trouble than it expects."""
