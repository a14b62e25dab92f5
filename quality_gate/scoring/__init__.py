"""The mathematics: arrays in, arrays out; no git and no I/O."""
