"""Finds the strings and comments of a file with one regular expression, where a parse would cost too much."""

import re
from functools import cache

from quality_gate.languages import Language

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


def split_at_literals(source: bytes, language: Language) -> list[bytes]:
    """Code takes turns with a string or a comment."""
    return _lexer(language.name, language.line_comments, language.block_comment).split(source)


@cache
def _lexer(name: str, markers: tuple[str, ...], block: tuple[str, str] | None) -> re.Pattern[bytes]:
    comments = [re.escape(marker.encode()) + _NO_ADDRESS + b".*" for marker in markers]
    comments += [_BLOCKS[block[0]]] if block else []
    return re.compile(b"(%b)" % b"|".join([*_LITERALS.get(name, _USUAL_LITERALS), *comments]))
