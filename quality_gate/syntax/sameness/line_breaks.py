"""The line breaks and indents that count, in the languages whose grammars forgive more than their compilers do."""

from tree_sitter import Node

from quality_gate.syntax.model import ParsedFile
from quality_gate.syntax.sameness.rules import LayoutRules

_BRACKETS = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}
_GOES_ON_AFTER = frozenset(("", "(", "[", "{", ",", "=", ".", "&&", "||", "+", "->", "=>"))
_GOES_ON_BEFORE = (b")", b"]", b"}", b"?.")


class LineBreaks:
    """Is told of each node before it is read, and of each token after."""

    def __init__(self, parsed: ParsedFile, rules: LayoutRules) -> None:
        self._parsed, self._rules = parsed, rules
        self._matter = rules.is_aligned or rules.line_breaks_count or rules.has_unbroken_nodes
        self._last_kind, self._last_end = "", -1
        self._judged = -1
        self._open_brackets = 0
        self._indents: list[int] = []

    def before(self, node: Node, path: list[Node]) -> str:
        """A mark for a line break before it that counts."""
        start = node.start_byte
        if not self._matter or start == self._judged or not path:
            return ""
        line_start = self._parsed.code.rfind(b"\n", max(self._last_end, 0), start) + 1
        if self._rules.is_aligned:
            return self._among_aligned(node, path, line_start)
        if not line_start or self._last_end < 0:
            return ""
        if not self._rules.line_breaks_count:
            return "\n" if self._last_kind not in (",", "{") and self._rules.no_break_before.match(node, path) else ""
        self._judged = start
        first = self._parsed.code[start : start + 2]
        chained = first.startswith(b".") and first != b".."
        level = self._level(start - line_start)
        if self._last_kind in _GOES_ON_AFTER or first.startswith(_GOES_ON_BEFORE) or chained:
            # What follows an arrow is its body only if it is indented.
            return level if self._last_kind == "=>" and level != "1" else ""
        return f"\n{level}"

    def after(self, token: Node) -> None:
        if self._matter:
            self._last_kind, self._last_end = token.type, self._parsed.end_of(token)
            self._open_brackets += _BRACKETS.get(token.type, 0)

    def _among_aligned(self, node: Node, path: list[Node], line_start: int) -> str:
        if self._last_end < 0 and path[-1] != self._parsed.root and not self._rules.aligned.match(node, path):
            # A function that is an expression, read alone: the brackets around it are out of sight.
            self._open_brackets = 1
        if line_start or (self._last_end < 0 and path[-1] == self._parsed.root):
            return self._misalignment(node, path, line_start)
        runs_on = self._last_kind not in ("", ";", ":") and self._rules.aligned.match(node, path)
        return " " if runs_on and not self._open_brackets else ""

    def _level(self, indent: int) -> str:
        """How it lies to the lines before it, however wide an indent is."""
        if not self._rules.indents_count:
            return ""
        before = len(self._indents)
        self._indents = [*(outer for outer in self._indents if outer < indent), indent]
        return str(len(self._indents) - before)

    def _misalignment(self, node: Node, path: list[Node], line_start: int) -> str:
        data = self._parsed.data
        continued = self._parsed.code.endswith(b"\\\n", 0, line_start)
        if self._open_brackets or continued or self._parsed.grammar.nodes("block").match(node):
            return ""
        self._judged = node.start_byte
        # A keyword that the grammar lacks may stand before the node.
        indent = _indent_at(data, line_start)
        if self._rules.aligned.match(node, path) and indent == self._indent_of(path[-1]):
            return ""
        return f"\n{indent!r}"

    def _indent_of(self, parent: Node) -> bytes:
        if parent == self._parsed.root:
            return b""
        first = parent.child(0) or parent
        while first.is_extra and (following := first.next_sibling):
            first = following
        return _indent_at(self._parsed.data, self._parsed.data.rfind(b"\n", 0, first.start_byte) + 1)


def _indent_at(data: bytes, line_start: int) -> bytes:
    line = data[line_start : line_start + 200]
    return line[: len(line) - len(line.lstrip(b" \t"))]
