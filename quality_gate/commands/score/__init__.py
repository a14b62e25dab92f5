"""`score`: ranks any table of metrics."""
