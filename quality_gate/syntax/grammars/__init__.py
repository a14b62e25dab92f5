"""What differs by language: a TOML file each, and the code that loads them."""
