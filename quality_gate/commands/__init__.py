"""A package a command. None reaches into another: what two need lives below them."""
