"""Quality over time: past commits on one yardstick, and the functions and commits that moved it."""
