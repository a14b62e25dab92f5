"""Which nodes are only layout, and which belong to a function."""

import re

from tree_sitter import Node

from quality_gate.syntax.model import ParsedFile, ParsedFunction
from quality_gate.syntax.sameness.rules import rules_of

_SPACE = re.compile(rb"[\s;]*")
_CLOSERS = (b")", b"]", b"}", b">")
_OPENERS = (b"(", b"[", b"{", b"<", b",")


def is_layout(parsed: ParsedFile, node: Node, path: list[Node], parent_has_shape: bool, last_token: bytes) -> bool:
    kind, rules = node.type, rules_of(parsed.grammar)
    # A token may be one that the parser supplied, or that stands for syntax which the grammar lacks.
    if not path or node.has_error or not (node.is_named or parsed.data[slice(*node.byte_range)] in (node.text, b" ")):
        return False
    if kind in ("(", ")") and (not parent_has_shape or rules.tuples.match(path[-1], path[-3:-1])):
        return True
    if kind == "," and last_token not in _OPENERS and _is_trailing_comma(parsed, node, path[-1]):
        return not rules.required.match(node, path)
    if rules.leading_separators.match(node, path):
        return node.start_byte == path[-1].start_byte and last_token != node.text
    return rules.optional.match(node, path) and not rules.required.match(node, path)


def _is_trailing_comma(parsed: ParsedFile, comma: Node, parent: Node) -> bool:
    following = _next_token(parsed, comma.end_byte)
    if not parsed.code.startswith(_CLOSERS, following) or b";" in parsed.code[comma.end_byte : following]:
        return False
    return not rules_of(parsed.grammar).lone_comma.match(parent) or sum(c.type == "," for c in parent.children) > 1


def _next_token(parsed: ParsedFile, position: int) -> int:
    """Semicolons aside."""
    space = _SPACE.match(parsed.code, position)
    return space.end() if space else position


def nodes_of(parsed: ParsedFile, function: ParsedFunction) -> list[Node]:
    """The neighbouring nodes that make it up: its decorators, then itself with what only wraps it."""
    end = _next_token(parsed, function.end_byte)
    node, is_block = function.node, parsed.grammar.nodes("block").match
    while node.start_byte > function.start_byte and (parent := node.parent):
        if parent.start_byte < function.start_byte or parent.end_byte > end or is_block(parent) or not parent.parent:
            break
        node = parent
    nodes = [node]
    while nodes[0].start_byte > function.start_byte and (before := nodes[0].prev_sibling):
        if before.start_byte < function.start_byte:
            break
        nodes.insert(0, before)
    return nodes
