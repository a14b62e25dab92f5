"""`ci`: judges the commits that a GitHub or GitLab event is about."""
