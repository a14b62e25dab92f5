"""Rankings as of past commits, and the fixes that followed them."""
