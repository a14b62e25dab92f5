"""Takes comments and docstrings out of a whole file, and leaves each line where it is."""

import re
from functools import cache

from quality_gate.languages import Language

LOOK_BACK = 200
# An escaped quote opens nothing, or each one in an unclosed string would scan the rest of it again.
_DOUBLE = rb'"(?<!\\")[^"\\\n]*+(?:\\(?s:.)[^"\\\n]*+)*+"'
_SINGLE = rb"'(?<!\\')[^'\\\n]*+(?:\\(?s:.)[^'\\\n]*+)*+'"
# Where an apostrophe can also start a lifetime or part digits, it quotes one character only.
_CHARACTER = rb"'(?:[^'\\\n]|\\[^\n][^'\n]{0,8})'"
_TRIPLE = rb'"""(?:[^"\\]++|\\(?s:.)|"(?!""))*+(?:"""|\Z)'
_BACKTICKS = rb"`(?:[^`\\]++|\\(?s:.))*+`"
# After these signs a slash starts a regular expression, which can hold `/*` or a quote.
_PATTERN = rb"/(?:(?<=[(=,:!]/)|(?<=[=,:&|] /))(?![/*])(?:[^/\\\n\[]|\\.|\[(?:[^\]\\\n]|\\.){0,200}\]){1,400}/"
_LITERALS = {
    "python": (_TRIPLE, _TRIPLE.replace(b'"', b"'"), _DOUBLE, _SINGLE),
    "javascript": (_DOUBLE, _SINGLE, _BACKTICKS, _PATTERN),
    "typescript": (_DOUBLE, _SINGLE, _BACKTICKS, _PATTERN),
    "go": (_DOUBLE, _CHARACTER, rb"`[^`]*+`"),
    "rust": (_DOUBLE.replace(rb"\n", b""), _CHARACTER),
    "php": (_DOUBLE, _SINGLE, rb"#\["),
    "ruby": (_DOUBLE, _SINGLE, rb"#\{"),
}
_USUAL_LITERALS = (_TRIPLE, _DOUBLE, _CHARACTER)
_BLOCKS = {"/*": rb"/\*(?:[^*]++|\*(?!/))*+(?:\*/|\Z)", "=begin": rb"=begin\b(?<![^\n]=begin)(?s:.*?)(?:\n=end\b.*|\Z)"}
# JSX text and heredocs hold addresses outside quotes.
_NO_ADDRESS = rb"(?<!http://)(?<!https://)"
_OPENS_A_STATEMENT = re.compile(rb"(?:\A\s*|[^\s(\[{,\\=+%][ \t\r]*\n\s*)[rRuU]?\Z")


def code_lines(source: bytes, language: Language) -> list[bytes]:
    """A line that holds no code comes out as white space, or empty."""
    pieces = split_at_literals(source, language)
    brackets = counted = 0
    for index in range(1, len(pieces), 2):
        piece = pieces[index]
        if piece.startswith((b"/*", b"=begin")):
            pieces[index] = b"\n" * piece.count(b"\n")
        elif piece.startswith((b"//", b"#")) and piece not in (b"#[", b"#{"):
            pieces[index] = b""
        elif language.name == "python" and piece.startswith((b'"""', b"'''")) and _is_docstring(pieces, index):
            brackets, counted = brackets + left_open(b"".join(pieces[counted:index:2])), index + 1
            if brackets <= 0:
                pieces[index - 1] = pieces[index - 1].rstrip(b"rRuU")
                pieces[index] = b"\n" * piece.count(b"\n")
    return b"".join(pieces).split(b"\n")


def split_at_literals(source: bytes, language: Language) -> list[bytes]:
    """Code takes turns with a string or a comment."""
    return _lexer(language.name, language.line_comments, language.block_comment).split(source)


def left_open(code: bytes) -> int:
    return sum(map(code.count, b"([{")) - sum(map(code.count, b")]}"))


def _is_docstring(pieces: list[bytes], index: int) -> bool:
    """A string that is a whole statement."""
    before = b""
    for earlier in range(index - 1, max(index - LOOK_BACK, -1), -1):
        before = pieces[earlier][-200:] + before
        if len(before.strip()) > 1:
            break
    if pieces[index + 1].lstrip(b" \t")[:1] not in b"\r\n":
        return False
    return bool(_OPENS_A_STATEMENT.search(before, max(len(before.rstrip(b"rRuU").rstrip()) - 1, 0)))


@cache
def _lexer(name: str, markers: tuple[str, ...], block: tuple[str, str] | None) -> re.Pattern[bytes]:
    comments = [re.escape(marker.encode()) + _NO_ADDRESS + b".*" for marker in markers]
    comments += [_BLOCKS[block[0]]] if block else []
    return re.compile(b"(%b)" % b"|".join([*_LITERALS.get(name, _USUAL_LITERALS), *comments]))
