"""`init`: sets a repository up."""
