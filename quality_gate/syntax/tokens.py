"""The tokens of a piece of code, built on demand."""

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from tree_sitter import Node

from quality_gate.syntax.grammars.loading import PUNCTUATION
from quality_gate.syntax.model import ParsedFile
from quality_gate.syntax.roles import Role

_PUNCTUATION = frozenset(token.encode() for token in PUNCTUATION)
_NO_TOKENS = (Role.COMMENT, Role.DOCSTRING, Role.LAYOUT)


class TokenKind(Enum):
    NAME = "name"
    LITERAL = "literal"
    """A number, or a whole string with all that is interpolated in it."""
    PUNCTUATION = "punctuation"
    """Brackets, commas and semicolons, which formatters add and remove."""
    SYNTAX = "syntax"
    """A keyword or an operator."""


class Token(NamedTuple):
    kind: TokenKind
    text: bytes
    start_byte: int

    @property
    def normalised(self) -> bytes:
        """The same for all names, and for all literals."""
        if self.kind is TokenKind.NAME:
            return b"$name"
        return b"$literal" if self.kind is TokenKind.LITERAL else self.text


def tokens_of(parsed: ParsedFile, top: Node | None = None) -> Iterator[Token]:
    """Of a node, or of the whole file, without comments and docstrings."""
    grammar, data = parsed.grammar, parsed.data
    is_literal = grammar.nodes("literal").match
    cursor = (top or parsed.root).walk()
    path: list[Node] = []
    while node := cursor.node:
        role = grammar.role_of(node, path)
        literal = role is Role.STRING or is_literal(node)
        if role not in _NO_TOKENS:
            if not literal and role is not Role.WORD and cursor.goto_first_child():
                path.append(node)
                continue
            start, end = node.byte_range
            if text := data[start:end].strip():
                yield Token(TokenKind.LITERAL if literal else _kind_of(node, text), text, start)
        while not cursor.goto_next_sibling():
            if not cursor.goto_parent():
                return
            path.pop()


def _kind_of(node: Node, text: bytes) -> TokenKind:
    if not node.is_named:
        return TokenKind.PUNCTUATION if text in _PUNCTUATION else TokenKind.SYNTAX
    # A named leaf that spells its own kind, such as `true` or `this`, is a keyword.
    is_word = text[:1].isalpha() or text[0] in b"_$@#`" or not text.isascii()
    return TokenKind.NAME if is_word and text.lower() != node.type.encode() else TokenKind.SYNTAX
