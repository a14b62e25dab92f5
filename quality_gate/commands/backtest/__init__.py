"""`backtest`: ranks at past commits with what was known then, and compares with what followed."""
