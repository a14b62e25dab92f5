"""The baseline: its file, how it is made and pooled, and what it accepted."""
