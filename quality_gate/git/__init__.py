"""The only door to git. It never writes to the repository and never runs a program that it names."""
