"""What was read: where each mark's code is today, and whether it has changed since."""
