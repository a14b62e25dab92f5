"""`review`: what to read first in a change."""
