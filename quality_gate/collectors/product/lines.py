"""Which lines hold code, and which hold a comment that speaks to us."""

import re
from itertools import compress

from quality_gate.collectors.product.reading import Reading

# In quotes, the words are only spoken of.
DIRECTIVE = re.compile(r"[Qq](?<![\"'`][Qq])(?i:uality[-_]gate(?::| (?=allow\b)))")


def code_lines(reading: Reading, unseen: list[int], line_count: int) -> bytes:
    """`unseen` are lines of code on which lizard reports no token."""
    lines = set(compress(reading.lines, reading.tokens))
    lines.update(unseen)
    for index in reading.multiline:
        parts = enumerate(reading.tokens[index].split("\n"), reading.lines[index])
        lines.update(line for line, part in parts if part.strip())
    return bytes(map(lines.__contains__, range(1, line_count + 1)))


def without_comments(reading: Reading, text: str) -> list[int]:
    """The lines that are neither blank nor commented. lizard reports a run of JSX markup on its last line alone."""
    commented = {line + offset for line, comment in reading.comments for offset in range(comment.count("\n") + 1)}
    return [number for number, line in enumerate(text.split("\n"), 1) if line.strip() and number not in commented]


def directives(reading: Reading, text: str, seen_text: str) -> list[tuple[int, str]]:
    """`seen_text` is what lizard read. The words come from `text`, as their author wrote them."""
    if not DIRECTIVE.search(text):
        return []
    parts = [part for line, comment in reading.comments for part in enumerate(comment.split("\n"), line)]
    lines, seen, found = text.split("\n"), seen_text.split("\n"), []
    limit = len(lines) + 1
    for line, part in reversed(parts):
        if DIRECTIVE.search(part):
            # Python's reader holds a comment back until the next line of code, so look upwards for it.
            earlier = range(min(line, limit - 1), 0, -1)
            limit = next((at for at in earlier if part.strip() in seen[at - 1]), min(line, len(lines)))
            written = part if seen[limit - 1] == lines[limit - 1] else lines[limit - 1]
            words = DIRECTIVE.split(written, 1)[-1]
            found.append((limit, (words.partition("*/")[0] if part.endswith("*/") else words).strip()))
    return found[::-1]
