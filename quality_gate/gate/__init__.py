"""The gate: what a change did to the code, against the baseline."""
