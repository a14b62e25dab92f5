"""Which team and which package each file belongs to."""
