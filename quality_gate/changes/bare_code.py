"""A file's lines with only comments and layout taken out, so that equal ones are safe to skim.

The gate's fingerprints leave out more, which cannot make code more tangled but can make it wrong.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from quality_gate.collectors.history.patches.edits import WHITE_SPACE
from quality_gate.collectors.history.patches.masking import code_lines, left_open
from quality_gate.languages import Language
from quality_gate.syntax.scanning.literals import split_at_literals

_EITHER_QUOTE = ("python", "javascript", "typescript")
_OPTIONAL_SEMICOLON = ("javascript", "typescript", "kotlin", "swift", "scala", "go", "ruby")
# No sign in a string is layout, so each gets a code that nothing here drops.
_IN_A_STRING = bytes.maketrans(b" \t()[]{},;", bytes(range(14, 24)))
_LEVEL, _LINE_END = b"\1", b"\2"
_RUST_CONTINUATION = re.compile(rb"\\\n[ \t]+")
_QUOTED = re.compile(rb"('{3}|\"{3}|['\"])(.*)\1", re.S)
_ESCAPED_QUOTE = re.compile(rb"\\(['\"])")
_OPENING_BAR = re.compile(rb"(?<=[=:(<]\n)\|(?!\|)")
_TRAILING_COMMA = re.compile(rb",(?=\n[)\]{}>])")
_EMPTY_BODY = re.compile(rb"(?:if|for|while)\((?:[^()]|\([^()]*\))*+\);")
_GROUPING = b"(){},;"


def bare_lines(source: bytes, language: Language) -> list[bytes]:
    """One for each line, and empty where it has no code."""
    code = b"\n".join(code_lines(source.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n"), language))
    pieces = split_at_literals(code, language)
    pieces[1::2] = [_bare_literal(literal, language.name) for literal in pieces[1::2]]
    lines = b"".join(pieces).split(b"\n")
    bare = b"\n".join(_with_levels(lines) if language.name == "python" else lines).translate(None, WHITE_SPACE)
    bare = _OPENING_BAR.sub(b"", bare) if language.name == "typescript" else bare
    lines = bare.replace(b"\\\n", b"\n").split(b"\n")
    if language.name in _OPTIONAL_SEMICOLON:
        return [line if _EMPTY_BODY.fullmatch(line) else line.strip(b";") for line in lines]
    return lines


def _bare_literal(literal: bytes, language: str) -> bytes:
    if language in _EITHER_QUOTE and (quoted := _QUOTED.fullmatch(literal)):
        literal = b'"%b"' % _ESCAPED_QUOTE.sub(rb"\1", quoted[2])
    elif language == "rust":
        literal = _RUST_CONTINUATION.sub(rb"\\\n", literal)
    return literal.translate(_IN_A_STRING).replace(b"\n", _LINE_END + b"\n")


def _with_levels(lines: Iterable[bytes]) -> Iterator[bytes]:
    """Each Python statement starts with a mark for each block around it, however wide the indent is."""
    indents, brackets, continued = [0], 0, False
    for line in lines:
        starts = line.strip() and brackets <= 0 and not continued
        if starts:
            indent = len(line) - len(line.lstrip())
            indents = [*(outer for outer in indents if outer < indent), indent]
        yield _LEVEL * len(indents) * bool(starts) + line
        brackets += left_open(line)
        continued = line.endswith((b"\\", _LINE_END))


def wherever_it_stands(lines: Sequence[bytes], name: str = "") -> list[bytes]:
    """A function's lines, without the blocks around it and with its own name blanked."""
    first = lines[0] if lines else b""
    outer = _LEVEL * (len(first) - len(first.lstrip(_LEVEL)))
    own = re.compile(re.escape(name.encode()) + rb"(?!\w)")
    return [own.sub(b"", line.removeprefix(outer)) if name else line.removeprefix(outer) for line in lines]


def only_regrouped(old: Sequence[bytes], new: Sequence[bytes]) -> bool:
    """The same lines, but for whole pairs of brackets."""
    before, after = (b"".join(side).replace(b",", b"") for side in (old, new))
    return before != after and left_open(before) == left_open(after) and _is_wrapped_alike(old, new)


def same_code(old: Sequence[bytes], new: Sequence[bytes], following: Sequence[bytes] = ()) -> bool:
    """A formatter adds and removes brackets only as it wraps lines."""
    if _joined([*old, *following]) == _joined([*new, *following]):
        return True
    return b"".join(_ungrouped(old)) == b"".join(_ungrouped(new)) != b"" and not _is_wrapped_alike(old, new)


def _is_wrapped_alike(old: Sequence[bytes], new: Sequence[bytes]) -> bool:
    return sum(map(bool, old)) == sum(map(bool, new)) and _ungrouped(old) == _ungrouped(new)


def _joined(lines: Sequence[bytes]) -> bytes:
    return _TRAILING_COMMA.sub(b"", b"\n".join(filter(None, lines))).replace(b"\n", b"")


def _ungrouped(lines: Sequence[bytes]) -> list[bytes]:
    return [rest for line in lines if (rest := line.translate(None, _GROUPING))]
