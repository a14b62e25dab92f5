"""Splits a file into lines of coloured runs."""

from functools import cache
from pathlib import PurePosixPath

from pygments.lexer import Lexer
from pygments.lexers import find_lexer_class_for_filename
from pygments.token import Comment, Keyword, Literal, Name, Number, Operator, _TokenType

LARGEST_COLOURED = 600_000
LONGEST_COLOURED_LINE = 2_000
"""In characters. Some lexers are far slower than linear on long lines."""

type ColouredLine = list[str]
"""A class of the style sheet and its text, in turn."""

_CLASSES = (
    (Comment.Preproc, "k"),
    (Comment, "c"),
    (Keyword, "k"),
    (Operator.Word, "k"),
    (Number, "n"),
    (Literal, "s"),
    (Name.Function, "f"),
    (Name.Class, "f"),
    (Name.Decorator, "f"),
    (Name.Tag, "f"),
)


def lines_of(path: str, text: str, coloured: bool = True) -> list[ColouredLine]:
    """As git counts them."""
    text = text.replace("\r\n", "\n").removesuffix("\n")
    plain = text.split("\n")
    name = PurePosixPath(path)
    lexer = _lexer_for(f"a{name.suffix}" if name.suffix else name.name)
    if coloured and lexer and len(text) <= LARGEST_COLOURED and max(map(len, plain)) <= LONGEST_COLOURED_LINE:
        lines = _coloured(lexer, text)
        if ["".join(line[1::2]) for line in lines] == plain:
            return lines
    return [["", line] for line in plain]


def _coloured(lexer: Lexer, text: str) -> list[ColouredLine]:
    lines: list[ColouredLine] = [[]]
    for _, kind, value in lexer.get_tokens_unprocessed(text + "\n"):
        style = _class_of(kind)
        for index, part in enumerate(value.split("\n")):
            if index:
                lines.append([])
            if (line := lines[-1]) and (line[-2] == style or not part.strip()):
                line[-1] += part
            elif part:
                line += (style, part)
    return lines[:-1]


@cache
def _lexer_for(name: str) -> Lexer | None:
    found = find_lexer_class_for_filename(name, "<?php" if name.endswith(".php") else None)
    return found() if found else None


@cache
def _class_of(kind: _TokenType) -> str:
    return next((style for family, style in _CLASSES if kind in family), "")
