"""Settles from the whole file whether a change touched code, where its patch alone may mislead.

A patch does not show whether prose is in a docstring or in a string that the program uses, nor whether a line lies in
the middle of a block comment.
"""

import zlib
from collections.abc import Sequence

from quality_gate.git.patches import Hunk
from quality_gate.languages import Language
from quality_gate.syntax.scanning.fragments import is_surely_code, looks_like_a_docstring
from quality_gate.syntax.scanning.masking import code_lines
from quality_gate.syntax.text import QUOTES, WHITE_SPACE


def is_doubtful(hunks: Sequence[Hunk], language: Language, signature: int) -> bool:
    text = b"".join(old.replace(b"\n-", b"\n") + new.replace(b"\n+", b"\n") for *_, old, new in hunks)
    if signature:
        return not is_surely_code(text)
    return looks_like_a_docstring(text, language)


def settled_signature(old: bytes, new: bytes, language: Language, signature: int) -> int:
    """`signature` is what the patch gave, and stands where the two differ only in layout."""
    before, after = ([line.rstrip() for line in code_lines(text, language) if line.strip()] for text in (old, new))
    if before == after:
        return 0
    bare_before, bare_after = (b"".join(lines).translate(QUOTES, WHITE_SPACE + b",") for lines in (before, after))
    if signature or bare_before == bare_after:
        return signature
    return zlib.crc32(b"".join(sorted(set(before) ^ set(after)))) or 1
