"""What is wrong with a change. Each rule reads a `Comparison` and writes to a `Ledger`."""
