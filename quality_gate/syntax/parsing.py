"""The way in: a file's bytes or text to its model."""

from importlib.util import decode_source

from tree_sitter import Node, Parser

from quality_gate.languages import extension_of
from quality_gate.syntax.model import ByteRange, ParsedFile
from quality_gate.syntax.reading import damage
from quality_gate.syntax.reading.definitions import arrange
from quality_gate.syntax.reading.grammar import Grammar, load_grammar
from quality_gate.syntax.reading.walk import TooDeepError, walk
from quality_gate.syntax.roles import Role

GRAMMARS = {
    extension: grammar
    for grammar, extensions in {
        "python": "py pyi pyw",
        "javascript": "js jsx mjs cjs",
        "typescript": "ts mts cts",
        "tsx": "tsx",
        "java": "java",
        "go": "go",
    }.items()
    for extension in extensions.split()
}


def parse_file(path: str, data: bytes) -> ParsedFile | None:
    """None if its language has no grammar, or it cannot be decoded, or is nested too deeply. Look at `fault` too."""
    extension = extension_of(path)
    if extension not in GRAMMARS:
        return None
    try:
        return parse(decode(data, GRAMMARS[extension] == "python"), extension)
    except SyntaxError, ValueError, LookupError, TooDeepError:
        return None


def decode(data: bytes, is_python: bool) -> str:
    """With a line feed at each line's end. Python declares its encoding, and this raises where that is wrong."""
    data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return decode_source(data) if is_python else data.decode("utf-8-sig", "replace")


def parse(text: str, extension: str) -> ParsedFile:
    """Raises `TooDeepError`."""
    return parse_with(load_grammar(GRAMMARS[extension]), text.encode("utf-8", "replace"))


def parse_with(grammar: Grammar, data: bytes) -> ParsedFile:
    """For UTF-8 that is known to be of this grammar, such as an edited copy of `ParsedFile.data`."""
    root, shown, unparsed = _best_tree(grammar, data)
    found = walk(grammar, root, shown)
    comments, docstrings = found.skipped[Role.COMMENT], found.skipped[Role.DOCSTRING]
    code = damage.with_blanks(data, comments + docstrings + found.skipped[Role.LAYOUT])
    parsed = ParsedFile(grammar, data, root, code, comments, docstrings, unparsed)
    arrange(parsed, found)
    parsed.fault = damage.find_fault(parsed)
    return parsed


def _best_tree(grammar: Grammar, data: bytes) -> tuple[Node, bytes, list[ByteRange]]:
    """The tree, the text that it is of, and where that differs from `data`."""
    parser = Parser(grammar.language)
    root = parser.parse(data).root_node
    if root.has_error:
        shown, ranges = damage.respelled(grammar, data)
        if ranges:
            return parser.parse(shown).root_node, shown, ranges
    return root, data, []
