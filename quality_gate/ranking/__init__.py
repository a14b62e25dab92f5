"""A commit's tables, scores and reasons."""
