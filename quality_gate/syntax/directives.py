"""Finds the comments that hold `quality-gate:`, such as suppressions."""

import re
from collections.abc import Iterable

# In quotes, the words are only spoken of.
DIRECTIVE = re.compile(r"[Qq](?<![\"'`][Qq])(?i:uality[-_]gate(?::| (?=allow\b)))")


def directives_in(comments: Iterable[tuple[int, str]]) -> list[tuple[int, str]]:
    """Takes each comment with its first line. Gives the line of each directive, and the text after our name."""
    found = []
    for first_line, comment in comments:
        for line, text in enumerate(comment.split("\n"), first_line):
            if match := DIRECTIVE.search(text):
                found.append((line, text[match.end() :].rstrip().removesuffix("*/").strip()))
    return found
