"""The loose equality, by which moved, renamed and copied functions are matched. It never shows that nothing changed.

Both numbers ignore a function's place, its own name, comments and layout, and both change when a statement moves into
or out of a branch. They have 63 bits, so that they fit SQLite's integers.
"""

import re
from hashlib import blake2b

from quality_gate.syntax.model import ParsedFile, ParsedFunction
from quality_gate.syntax.roles import Role
lazy from quality_gate.syntax.tokens import TokenKind, tokens_of

_LAYOUT = b" \t\n\f\\'\"(){},;"


def fingerprint_of(parsed: ParsedFile, function: ParsedFunction) -> int:
    """Of its own text, without the functions in it. It needs no second look at the tree."""
    gaps = [(inner.start_byte, inner.end_byte) for inner in function.nested]
    if function.name_node:
        gaps.append(function.name_node.byte_range)
    parts, position = [], function.start_byte
    for start, end in sorted(gaps):
        parts.append(parsed.unformatted[position:start])
        position = max(position, end)
    text = b"".join((*parts, parsed.unformatted[position : function.end_byte]))
    if function.constructs and function.constructs[-1].role is Role.RECURSION:
        text = re.sub(rb"(?<!\w)%b(?=\s*\()" % re.escape(function.bare_name.encode()), b"@", text)
    return digest(text.translate(None, _LAYOUT), _outline(parsed, function))


def shape_of(parsed: ParsedFile, function: ParsedFunction) -> int:
    """Of all that it holds, whatever its names and literals are."""
    tokens = [token.normalised for token in tokens_of(parsed, function.node) if token.kind is not TokenKind.PUNCTUATION]
    return digest(b" ".join(tokens), _outline(parsed, function))


def _outline(parsed: ParsedFile, function: ParsedFunction) -> list[int]:
    """How much each branch and boolean operator takes in, and what it costs, which indentation and brackets decide."""
    outline: list[int] = []
    for construct in function.constructs:
        if construct.role is Role.RECURSION:  # Other functions decide that.
            continue
        outline += (construct.end_token - construct.first_token, construct.cognitive)
        if construct.role is Role.LOGIC and (operation := construct.operation):
            outline.append(len(parsed.unformatted[slice(*operation.byte_range)].translate(None, _LAYOUT)))
    return outline


def digest(text: bytes, outline: list[int]) -> int:
    return int.from_bytes(blake2b(text + repr(outline).encode(), digest_size=8).digest()) >> 1
