"""What can be moved or rewritten in a function without changing what it does, and the text that results."""
