"""Reduces a patch to the line ranges that changed in more than white space, as `git blame -w` sees them."""

from array import array
from collections.abc import Sequence

from quality_gate.git.patches import Hunk
from quality_gate.sequences import EditRange, differences
from quality_gate.syntax.text import WHITE_SPACE


def pack_edits(hunks: Sequence[Hunk]) -> bytes:
    edits = array("i")
    for old_start, old_count, new_start, new_count, old_text, new_text in hunks:
        if old_count and new_count:
            old = old_text.translate(None, WHITE_SPACE).split(b"\n-")[1:]
            new = new_text.translate(None, WHITE_SPACE).split(b"\n+")[1:]
            if not set(old).isdisjoint(new):
                for edit in differences(old, new, old_start, new_start):
                    edits.extend(edit)
                continue
        edits.extend((old_start, old_count, new_start, new_count))
    return edits.tobytes()


def unpack_edits(packed: bytes) -> list[EditRange]:
    numbers = iter(array("i", packed))
    return list(zip(numbers, numbers, numbers, numbers, strict=True))
