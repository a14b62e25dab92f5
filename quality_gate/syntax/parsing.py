"""The way in: a file's bytes or text to its model."""

import re
from functools import lru_cache
from typing import NamedTuple

from tree_sitter import Node, Parser

from quality_gate.languages import COMPONENT, LIZARD, extension_of, language_of
from quality_gate.syntax.grammars.loading import Grammar, load_grammar
from quality_gate.syntax.limits import TooDeepError, refuse_deep_brackets
from quality_gate.syntax.model import ParsedFile
from quality_gate.syntax.reading import damage
from quality_gate.syntax.reading.definitions import arrange
from quality_gate.syntax.reading.walk import walk
from quality_gate.syntax.roles import Role
from quality_gate.syntax.text import DECODING_ERRORS, ByteRange, decode, merged, overlaid, with_blanks
lazy from quality_gate.syntax.reading.components import component_of
lazy from quality_gate.syntax.reading.preprocessor import preprocess

PARSES_REMEMBERED = 4
"""The metrics, the search for copies and the plan of one edit all ask for the same text."""


class _Attempt(NamedTuple):
    grammar: Grammar
    root: Node
    shown: bytes
    """The text that the tree is of."""
    respelled: list[ByteRange]


def parse_file(path: str, data: bytes) -> ParsedFile | None:
    """None if its language has no grammar, or it cannot be decoded, or is nested too deeply. Look at `fault` too."""
    language, extension = language_of(path), extension_of(path)
    if language is None or language.extensions[extension] == LIZARD:
        return None
    try:
        text = decode(data, language)
    except DECODING_ERRORS:
        return None
    try:
        return parse(text, language.extensions[extension])
    except TooDeepError:
        return None


@lru_cache(PARSES_REMEMBERED)
def parse(text: str, reader: str) -> ParsedFile:
    """`reader` is a value of `Language.extensions`. Raises `TooDeepError`."""
    data = text.encode("utf-8", "replace")
    if reader == COMPONENT:
        component = component_of(data)
        return _parse([component.grammar], data, component.markup)
    return _parse(reader.split(), data, [])


def reparse(parsed: ParsedFile, data: bytes) -> ParsedFile:
    """An edited copy of `parsed.data`."""
    return _parse([parsed.grammar.name], data, component_of(data).markup if parsed.is_component else [])


def parse_with(grammar: Grammar, data: bytes) -> ParsedFile:
    """UTF-8 that is all of this grammar, such as a function cut out of a file."""
    return _parse([grammar.name], data, [])


def _parse(grammars: list[str], data: bytes, markup: list[ByteRange]) -> ParsedFile:
    refuse_deep_brackets(data)
    shown, hidden, dead, conditions = with_blanks(data, markup), markup, [], []
    unread_comments: list[ByteRange] = []
    if dialect := load_grammar(grammars[0]).description.get("preprocessor"):
        preprocessed = preprocess(data, dialect)
        hidden, dead, conditions = preprocessed.hidden, preprocessed.dead, preprocessed.conditions
        shown, unread_comments = with_blanks(data, hidden), preprocessed.unread_comments
        for macro, brace in preprocessed.brace_macros.items():
            hidden += [match.span() for match in re.finditer(rb"\b%b\b" % macro, shown)]
            shown = re.sub(rb"\b%b\b" % macro, brace.ljust(len(macro)), shown)
    grammar, root, shown, respelled = _best_attempt(grammars, shown)
    found = walk(grammar, root, shown)
    comments, docstrings = found.skipped[Role.COMMENT], found.skipped[Role.DOCSTRING]
    comments = merged(comments + unread_comments) if unread_comments else comments
    code = with_blanks(data, comments + docstrings + dead)
    unparsed = merged(hidden + respelled)
    parsed = ParsedFile(
        grammar, data, root, code, comments, docstrings, found.skipped[Role.LAYOUT], unparsed, is_component=bool(markup)
    )
    arrange(parsed, found, conditions)
    parsed.fault = damage.find_fault(parsed)
    return parsed


def _best_attempt(grammars: list[str], text: bytes) -> _Attempt:
    """Nearly always the first. After an error the text is respelled, and then the next grammar is tried."""
    attempts = []
    for grammar in map(load_grammar, grammars):
        parser = Parser(grammar.language)
        attempts.append(_Attempt(grammar, parser.parse(text).root_node, text, []))
        if attempts[-1].root.has_error:
            comments = walk(grammar, attempts[-1].root, text).skipped[Role.COMMENT]
            code, ranges = damage.respelled(grammar, with_blanks(text, comments))
            if ranges:
                shown = overlaid(text, code, ranges)
                attempts.append(_Attempt(grammar, parser.parse(shown).root_node, shown, ranges))
        if not attempts[-1].root.has_error:
            return attempts[-1]
    return min(attempts, key=lambda attempt: damage.extent_of_errors(attempt.root))
