"""The commands, for editors and coding agents that keep a process running."""
