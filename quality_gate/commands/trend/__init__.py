"""`trend`: quality over time."""
