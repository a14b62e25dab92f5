"""Tells from a patch alone whether a change touches code, or only comments, prose and layout."""

import zlib
from collections.abc import Sequence

from quality_gate.git.patches import Hunk
from quality_gate.languages import Language
from quality_gate.syntax.scanning.fragments import changes_its_block, code_of_both
from quality_gate.syntax.scanning.lines import has_an_ascii_word

# Rewrapping can carry code from one hunk into the next, but not this much of it.
LONGEST_CARRY = 600
# This much of a long hunk nearly always shows that it changes code.
SAMPLES = (400, 3000)


def code_signature(hunks: Sequence[Hunk], language: Language) -> int:
    """0 if no code changed. Otherwise a checksum, which the same edit also has on another branch."""
    old = new = b""
    for *_, old_text, new_text in hunks:
        old_code, new_code = _both_sides(old_text, new_text, language)
        old, new = old + old_code, new + new_code
        if old == new:
            if old and changes_its_block(old, old_text.split(b"\n-")[1:], new_text.split(b"\n+")[1:], language):
                return zlib.crc32(new_text) or 1
            old = new = b""
        elif not (old_code and new_code) and has_an_ascii_word(old_code + new_code):
            # Even if it comes back in a later hunk: it was moved.
            break
        elif not (old.startswith(new) or new.startswith(old)) or abs(len(old) - len(new)) > LONGEST_CARRY:
            break
    return 0 if old == new else zlib.crc32(old + b"\0" + new) or 1


def _both_sides(old_text: bytes, new_text: bytes, language: Language) -> tuple[bytes, bytes]:
    """The code of a hunk, or of as much of its start as shows that the two sides differ."""
    for size in SAMPLES:
        if len(old_text) + len(new_text) > 2 * size:
            old, new = _code_of_sides(_start(old_text, size), _start(new_text, size), language)
            # A comma at the cut may be a trailing one.
            shorter = min(len(old), len(new)) - 1
            if (old or new) and (not (old_text and new_text) or (shorter > 0 and old[:shorter] != new[:shorter])):
                return old, new
    return _code_of_sides(old_text, new_text, language)


def _start(text: bytes, size: int) -> bytes:
    end = text.find(b"\n", size)
    return text if end < 0 else text[:end]


def _code_of_sides(old_text: bytes, new_text: bytes, language: Language) -> tuple[bytes, bytes]:
    return code_of_both(old_text.replace(b"\n-", b"\n"), new_text.replace(b"\n+", b"\n"), language)
