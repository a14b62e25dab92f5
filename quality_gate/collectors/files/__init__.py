"""The files of a commit: which are product code, and their measurements."""
