"""The way in: a file's bytes or text to its model."""

import re
from importlib.util import decode_source
from typing import NamedTuple

from tree_sitter import Node, Parser

from quality_gate.languages import COMPONENT, LIZARD, Language, extension_of, language_of
from quality_gate.syntax.model import ByteRange, ParsedFile
from quality_gate.syntax.reading import damage
from quality_gate.syntax.reading.definitions import arrange
from quality_gate.syntax.reading.grammar import Grammar, load_grammar
from quality_gate.syntax.reading.walk import TooDeepError, walk
from quality_gate.syntax.roles import Role

lazy from quality_gate.syntax.reading.components import component_of
lazy from quality_gate.syntax.reading.preprocessor import preprocess

DECODING_ERRORS = (SyntaxError, ValueError, LookupError)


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


def decode(data: bytes, language: Language) -> str:
    """With a line feed at each line's end. Python declares its encoding, and this raises where that is wrong."""
    data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return decode_source(data) if language.name == "python" else data.decode("utf-8-sig", "replace")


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
    shown, hidden, dead, conditions = damage.with_blanks(data, markup), markup, [], []
    if dialect := load_grammar(grammars[0]).description.get("preprocessor"):
        preprocessed = preprocess(data, dialect)
        hidden, dead, conditions = preprocessed.hidden, preprocessed.dead, preprocessed.conditions
        shown = damage.with_blanks(data, hidden)
        for macro, brace in preprocessed.brace_macros.items():
            hidden += [match.span() for match in re.finditer(rb"\b%b\b" % macro, shown)]
            shown = re.sub(rb"\b%b\b" % macro, brace.ljust(len(macro)), shown)
    grammar, root, shown, respelled = _best_attempt(grammars, shown)
    found = walk(grammar, root, shown)
    comments, docstrings = found.skipped[Role.COMMENT], found.skipped[Role.DOCSTRING]
    code = damage.with_blanks(data, comments + docstrings + dead + found.skipped[Role.LAYOUT])
    unparsed = damage.merged(hidden + respelled)
    parsed = ParsedFile(grammar, data, root, code, comments, docstrings, unparsed, is_component=bool(markup))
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
            shown, ranges = damage.respelled(grammar, text)
            if ranges:
                attempts.append(_Attempt(grammar, parser.parse(shown).root_node, shown, ranges))
        if not attempts[-1].root.has_error:
            return attempts[-1]
    return min(attempts, key=lambda attempt: damage.extent_of_errors(attempt.root))
