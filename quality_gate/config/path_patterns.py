"""Patterns for paths, written as in .gitignore."""

import re
from collections.abc import Callable, Sequence
from functools import cache

lazy from pathspec import GitIgnoreSpec


def matcher_of(patterns: Sequence[str]) -> Callable[[str], bool]:
    """Raises ValueError or re.error for one that is not valid.

    Importing pathspec would be a tenth of a hook's time, so that waits for a path with all the words of a pattern.
    """
    matcher = cache(lambda: GitIgnoreSpec.from_lines(patterns).match_file)
    words = [re.findall(r"[^*?/!\s]+", pattern) for pattern in patterns]
    if not all(words) or any(sign in pattern for pattern in patterns for sign in "\\["):
        return matcher()
    return lambda path: any(all(word in path for word in each) for each in words) and matcher()(path)
