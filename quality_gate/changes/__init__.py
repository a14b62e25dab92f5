"""The two sides of a change: its files measured, and their functions matched."""
