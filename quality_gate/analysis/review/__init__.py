"""What to read first in a change."""
