"""How deeply code may be nested."""

MAX_NESTING = 120
"""Branches, loops, callbacks, functions and classes inside one another."""
MAX_TREE_DEPTH = 10_000
"""Nodes above a branch. A chain of `else if` or of operators is as deep as it is long."""


class TooDeepError(Exception):
    """The code is nested beyond these limits."""
