"""Turns a tree into the list of all that counts in it. Two lists are equal only for the same code."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from hashlib import blake2b
from typing import NamedTuple

from tree_sitter import Node

from quality_gate.syntax.grammars.selectors import ancestors_of
from quality_gate.syntax.model import ParsedFile, ParsedFunction
from quality_gate.syntax.roles import Role
from quality_gate.syntax.sameness import spellings
from quality_gate.syntax.sameness.comments import obeyed_part, place_of, reach_below
from quality_gate.syntax.sameness.layout import is_layout, nodes_of
from quality_gate.syntax.sameness.line_breaks import LineBreaks
from quality_gate.syntax.sameness.rules import rules_of

_LINE = re.compile(rb"[^\n]*\n|[^\n]+")
_UNDECODED = "\N{REPLACEMENT CHARACTER}".encode()


@dataclass(slots=True, eq=False)
class Atom:
    """A token, a comment that is obeyed, or text that the tree does not show."""

    text: bytes
    shape: str
    """The nodes that begin and end with it, and how many blocks are around it."""
    start: int
    end: int
    function: ParsedFunction | None = None
    """The inner function that it stands for."""

    @property
    def key(self) -> tuple[bytes, str]:
        return self.text, self.shape


def atoms_of(parsed: ParsedFile, function: ParsedFunction | None = None, *, own_only: bool = False) -> list[Atom]:
    """Of a function, or of the whole file. With `own_only`, one atom stands for each function in it."""
    function = function or parsed.outside
    tops = [parsed.root] if function is parsed.outside else nodes_of(parsed, function)
    start, end = (0, len(parsed.data)) if function is parsed.outside else (tops[0].start_byte, tops[-1].end_byte)
    reader = _AtomReader(parsed, start, function.nested if own_only else [])
    for top in tops if parsed.root.child_count else ():
        reader.read(top)
    reader.gap(end)
    return reader.atoms


@lru_cache(4)
def _spacing_in(parsed: ParsedFile) -> list[tuple[int, bytes]]:
    matches = (match for pattern in rules_of(parsed.grammar).spacing for match in pattern.finditer(parsed.code))
    return sorted((match.start(), b"".join(match.groups(b""))) for match in matches)


@lru_cache(4)
def _all_comments_count(parsed: ParsedFile) -> bool:
    return bool(rules_of(parsed.grammar).all_comments_count_with.search(parsed.data))


class _OpenNode(NamedTuple):
    """A node whose children are being read."""

    children: Iterator[Node]
    has_shape: bool = False
    is_block: bool = False
    holds_text: bool = False


class _AtomReader:
    def __init__(self, parsed: ParsedFile, start: int, inner: list[ParsedFunction]) -> None:
        self.parsed, self.data, self.rules = parsed, parsed.data, rules_of(parsed.grammar)
        self.atoms: list[Atom] = []
        self._inner = {node.id: function for function in inner for node in nodes_of(parsed, function)}
        self._is_block = parsed.grammar.nodes("block").match
        self._breaks = LineBreaks(parsed, self.rules)
        self._spacing = _spacing_in(parsed)
        self._next_spacing = bisect_left(self._spacing, (start, b""))
        self._position = start
        self._opening = ""
        self._blocks = 0
        self._last = Atom(b"", "", start, start)
        self._obeyed_until = -1
        self._reach = ""

    def read(self, top: Node) -> None:
        path, watched = ancestors_of(top), self.rules.watched
        levels = [_OpenNode(iter((top,)))]
        while levels:
            level = levels[-1]
            for node in level.children:
                if level.holds_text or node.kind_id in watched or node.id in self._inner:
                    inner = self._read_by_the_rules(node, path, level)
                else:
                    inner = self._read_plainly(node, path)
                if inner:
                    levels.append(inner)
                    path.append(node)
                    break
            else:
                levels.pop()
                del path[-1:]
                self._leave(level)

    def _read_plainly(self, node: Node, path: list[Node]) -> _OpenNode | None:
        """Returns its children, if they are to be read."""
        start, end = node.byte_range
        if start > self._position:
            self.gap(start)
        self._opening += self._breaks.before(node, path)
        if children := node.children:
            self._opening += f"{node.type}("
            return _OpenNode(iter(children), True)
        self._token(self.data[start:end], node)
        return None

    def _read_by_the_rules(self, node: Node, path: list[Node], level: _OpenNode) -> _OpenNode | None:
        if self._passes_over(node, path, level) or self._takes_whole(node, path):
            return None
        rules = self.rules
        is_required = rules.required.match(node, path)
        if has_shape := is_required or not rules.transparent.match(node, path):
            is_tuple = rules.tuples.match(node, path) and not is_required
            self._opening += "tuple(" if is_tuple else f"{rules.read_as.get(node.type, node.type)}("
        is_block = self._is_block(node, path)
        self._blocks += is_block
        return _OpenNode(
            iter(node.children), has_shape, is_block, rules.markup.match(node) or rules.templates.match(node)
        )

    def _leave(self, level: _OpenNode) -> None:
        self._blocks -= level.is_block
        if level.has_shape and self._opening:
            self._opening += ")"
        elif level.has_shape:
            self._last.shape += ")"

    def _passes_over(self, node: Node, path: list[Node], level: _OpenNode) -> bool:
        """Layout, and inner functions, which get one atom each."""
        if level.holds_text and node.start_byte > path[-1].start_byte:
            if self.rules.markup_text.match(node, path):
                return True
            text = self.data[self._position : node.start_byte]
            self._text(spellings.markup_text(text) if self.rules.markup.match(path[-1]) else text, node.start_byte)
        self.gap(node.start_byte)
        if not node.is_extra:
            self._opening += self._breaks.before(node, path)
        if function := self._inner.get(node.id):
            if self._last.function is not function:
                self._token(b"", node, function)
            self._next_spacing = bisect_left(self._spacing, (node.end_byte, b""))
        elif is_layout(self.parsed, node, path, level.has_shape, self._last.text):
            self._breaks.after(node)
        else:
            return False
        self._position = max(self._position, node.end_byte)
        return True

    def _takes_whole(self, node: Node, path: list[Node]) -> bool:
        role, rules = self.parsed.grammar.role_of(node, path), self.rules
        if node.is_error:
            self._verbatim_lines(node.end_byte)
            self._breaks.after(node)
        elif rules.verbatim.match(node, path):
            self._token(self.data[node.start_byte : node.end_byte], node)
        elif role is Role.COMMENT:
            self._comment(node)
        elif node.child_count and (role not in (Role.STRING, Role.DOCSTRING) or self._has_parts(node)):
            return False
        else:
            self._token(self._spelling(node, path), node)
        return True

    def _has_parts(self, string: Node) -> bool:
        return self.rules.templates.match(string) or self.rules.joined_strings.match(string)

    def _spelling(self, node: Node, path: list[Node]) -> bytes:
        text = self.data[node.start_byte : node.end_byte]
        if node.is_named and not node.has_error:
            for name, selectors in self.rules.spellings:
                if selectors.match(node, path):
                    return spellings.SPELLINGS[name](text)
        return text

    def _token(self, text: bytes, node: Node, function: ParsedFunction | None = None) -> None:
        start, end = node.byte_range
        while self._next_spacing < len(self._spacing) and self._spacing[self._next_spacing][0] < end:
            if not function:
                self._opening += repr(self._spacing[self._next_spacing][1])
            self._next_spacing += 1
        self._last = Atom(text, f"{self._blocks}{self._opening}{self._reach}", start, end, function)
        self._add(self._last)
        self._opening = self._reach = ""
        self._breaks.after(node)

    def _comment(self, node: Node) -> None:
        """What follows a directive in the same run of comments may be a part of it."""
        start, end = node.byte_range
        comment, before = self.data[start:end], self.data[self._position : start]
        at_the_margin = not start or self.data[start - 1] == ord("\n")
        is_alone = at_the_margin or b"\n" in before
        continues = self._obeyed_until == self._position and before.count(b"\n") == 1
        found = self.rules.obeyed_comments.search(comment)
        known_from = comment.count(b"\n", 0, found.start()) if found else None
        is_misplaced = not at_the_margin and self.rules.margin_comments.match(comment)
        counts_whole = continues or is_misplaced or _all_comments_count(self.parsed)
        if text := obeyed_part(comment, 0 if counts_whole else known_from):
            place = "off the margin" if is_misplaced else place_of(self.parsed, start, end, is_alone)
            self._add(Atom(text, place, start, end))
            self._reach = reach_below(self.parsed, start, end) or self._reach
            self._obeyed_until = end if is_alone else -1
        self._position = max(self._position, end)

    def gap(self, end: int) -> None:
        """What lies between tokens: white space, directives, a component's markup, or syntax that the grammar lacks."""
        if end > self._position and (text := self.data[self._position : end].strip()):
            if self.parsed.is_component:
                self._verbatim_lines(end)
            else:
                self._hidden_lines(self.data.index(text, self._position), text)
            self._position = end

    def _hidden_lines(self, start: int, text: bytes) -> None:
        if "preprocessor" not in self.parsed.grammar.description:
            self._add(Atom(text, "hidden", start, start + len(text)))
            return
        for line in re.finditer(rb"\S(?:[^\n\\]|\\.?)*", text, re.S):
            exact = line[0] if not line[0].startswith(b"#") else spellings.directive(line[0].rstrip())
            self._add(Atom(exact, "hidden", start + line.start(), start + line.end()))
        self._next_spacing = bisect_left(self._spacing, (start + len(text), b""))

    def _verbatim_lines(self, end: int) -> None:
        for line in _LINE.finditer(self.data, self._position, end):
            self._add(Atom(line[0], "verbatim", *line.span()))

    def _text(self, text: bytes, end: int) -> None:
        if text:
            self._add(Atom(text, "text", self._position, end))
        self._position = max(self._position, end)

    @cached_property
    def _checksum(self) -> str:
        return blake2b(self.data, digest_size=8).hexdigest()

    def _add(self, atom: Atom) -> None:
        if _UNDECODED in atom.text:
            # Nothing says which bytes it stands for, so it equals nothing in a text that differs.
            atom.shape += self._checksum
        self.atoms.append(atom)
        self._position = max(self._position, atom.end)
