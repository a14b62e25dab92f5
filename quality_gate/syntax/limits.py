"""How deeply code may be nested."""

from itertools import accumulate

MAX_NESTING = 120
"""Branches, loops, callbacks, functions and classes inside one another."""
MAX_TREE_DEPTH = 10_000
"""Nodes above a branch. A chain of `else if` or of operators is as deep as it is long."""
MAX_OPEN_BRACKETS = 2_000
"""Those in strings and comments too, as they are counted before parsing. Some parsers take minutes over more."""

_NO_BRACKETS = bytes(byte for byte in range(256) if byte not in b"([{}])")
_STEPS = dict.fromkeys(b"([{", 1) | dict.fromkeys(b"}])", -1)


class TooDeepError(Exception):
    """The code is nested beyond these limits."""


def refuse_deep_brackets(data: bytes) -> None:
    brackets = data.translate(None, _NO_BRACKETS).replace(b"()", b"")
    if len(brackets) > MAX_OPEN_BRACKETS and max(accumulate(map(_STEPS.__getitem__, brackets))) > MAX_OPEN_BRACKETS:
        raise TooDeepError
