"""Parses the hunks of a patch made with `-U0`, or of a merge's combined patch."""

import re

type Hunk = tuple[int, int, int, int, bytes, bytes]
"""Old start, old count, new start, new count, old text, new text.

Lines count from 0, and an empty side starts at the line that follows. In a text, each line comes after a
line feed and its sign.
"""

_HEADER = re.compile(rb"\n@@ -(\d{1,9})(?:,(\d{1,9}))? \+(\d{1,9})(?:,(\d{1,9}))? @@[^\n]*")
_COMBINED_HEADER = re.compile(rb"\n@@@+ [-\d, ]+\+(\d{1,9})[^\n]*")
_NO_NEWLINE = b"\n\\ No newline at end of file"
_SPACE, _MINUS = b" -"


def parse_hunks(patch: bytes) -> list[Hunk]:
    pieces = iter(_HEADER.split(patch.replace(_NO_NEWLINE, b"")))
    next(pieces)
    hunks = []
    for old_line, old_size, new_line, new_size, body in zip(pieces, pieces, pieces, pieces, pieces, strict=True):
        old_count = int(old_size) if old_size else 1
        new_count = int(new_size) if new_size else 1
        middle = body.find(b"\n+") if new_count else len(body)
        old_start, new_start = int(old_line) - bool(old_count), int(new_line) - bool(new_count)
        hunks.append((old_start, old_count, new_start, new_count, body[:middle], body[middle:]))
    return hunks


def parse_combined_hunks(patch: bytes, parents: int) -> list[list[Hunk]]:
    """A merge's patch, as the plain hunks against each parent."""
    pieces = _COMBINED_HEADER.split(patch)
    blocks = [
        (int(start) - 1, [line for line in body.split(b"\n") if len(line) >= parents])
        for start, body in zip(pieces[1::2], pieces[2::2], strict=True)
    ]
    return [_hunks_against(parent, parents, blocks) for parent in range(parents)]


def _hunks_against(parent: int, parents: int, blocks: list[tuple[int, list[bytes]]]) -> list[Hunk]:
    edits: list[tuple[int, list[bytes], list[bytes]]] = []
    end = -1
    for position, lines in blocks:
        for line in lines:
            sign = line[parent]
            if sign == _SPACE:
                position += b"-" not in line[:parents]
                continue
            if position != end:
                edits.append((position, [b""], [b""]))
            _, old, new = edits[-1]
            (old if sign == _MINUS else new).append(line[parents:])
            end = position = position + (sign != _MINUS)
    hunks, shift = [], 0
    for start, old, new in edits:
        hunks.append((start + shift, len(old) - 1, start, len(new) - 1, b"\n-".join(old), b"\n+".join(new)))
        shift += len(old) - len(new)
    return hunks
