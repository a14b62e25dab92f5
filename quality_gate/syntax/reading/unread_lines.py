"""Which functions and branches a syntax error hides."""

import re

from quality_gate.syntax.model import ParsedFile
from quality_gate.syntax.reading.damage import OPENERS

_OPENER = re.compile(rb"\b(?:%b)\b" % "|".join(sorted(OPENERS)).encode())
_NEVER_NAMES = (b"if", b"elif", b"for", b"while")


def unread_lines(parsed: ParsedFile) -> dict[int, bytes]:
    """By number, the code of each line in which a function or branch begins that is not in the tree."""
    found = {}
    for word in _OPENER.finditer(parsed.code):
        node = parsed.root.descendant_for_byte_range(*word.span())
        if node is None or not (node.is_error or node.byte_range == word.span()):
            continue
        is_loose = node.is_error or (node.parent is not None and node.parent.is_error)
        if is_loose or (node.type == "identifier" and word[0] in _NEVER_NAMES):
            line = parsed.line_at(word.start())
            found[line] = b"".join(parsed.code[parsed.line_starts[line - 1] : parsed.line_starts[line]].split())
    return found
