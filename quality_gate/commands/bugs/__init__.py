"""`bugs`: fixes, with the commits that introduced their bugs."""
