"""The notation in which a grammar's file picks out nodes.

    if_statement                      a node of that kind; `'else'` in quotes is a token, and `*` any named node
    else_clause > 'else'              one whose parent is of that kind
    assignment.left > *               one that fills that field; `.first`, `.later` and `.last` go by place instead
    method:has(body)                  one from which that path leads somewhere; `:lacks(body)` is the opposite
    *:after(else)                     one that follows such a node or token
    operator:is(&&)                   one with that text; `:matches(...)` takes a regular expression for its start

A path leads from a node to another: `receiver/type` takes a field, or else the first child of that kind, at each
step. A step that ends in `*` is taken as often as it can be, `0` is the first named child, and `a|b` is either step.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tree_sitter import Language, Node

ANY_KIND = -1
_PLACES = {"first": slice(1), "later": slice(1, None), "last": slice(-1, None)}
_STEP = re.compile(
    r"(?:'(?P<token>.+)'|(?P<kind>[\w*]+))(?:\.(?P<field>\w+))?(?::(?P<test>has|lacks|is|matches|after)\((?P<of>.+)\))?"
)


class NodeTest(NamedTuple):
    kind: int
    field: str | None
    """The field of this node that the next step fills."""
    test: str | None
    operand: str

    def fits(self, node: Node) -> bool:
        if node.kind_id != self.kind and (self.kind != ANY_KIND or not node.is_named):
            return False
        if self.test is None:
            return True
        if self.test == "is":
            return node.text == self.operand.encode()
        if self.test == "after":
            return (before := node.prev_sibling) is not None and before.type in self.operand.split("|")
        if self.test == "matches":
            return re.match(self.operand.encode(), node.text or b"") is not None
        return (follow(node, self.operand) is None) == (self.test == "lacks")


class Selector(NamedTuple):
    target: NodeTest
    ancestors: tuple[NodeTest, ...]
    """The parent first."""

    def matches(self, node: Node, path: Sequence[Node]) -> bool:
        """`path` holds the node's ancestors, and ends with its parent."""
        if len(path) < len(self.ancestors):
            return False
        child = node
        for step, parent in zip(self.ancestors, reversed(path), strict=False):
            if not step.fits(parent) or (step.field and not _fills(child, parent, step.field)):
                return False
            child = parent
        return self.target.fits(node)


class Selectors:
    """Any of several selectors."""

    def __init__(self, language: Language, notations: Iterable[str]) -> None:
        self._plain_kinds: set[int] = set()
        self._by_kind: dict[int, list[Selector]] = {}
        self._by_parent: dict[int, list[Selector]] = {}
        for notation in notations:
            selector = compile_selector(language, notation)
            if selector.target.kind == ANY_KIND:
                self._by_parent.setdefault(selector.ancestors[0].kind, []).append(selector)
            elif selector.ancestors or selector.target.test:
                self._by_kind.setdefault(selector.target.kind, []).append(selector)
            else:
                self._plain_kinds.add(selector.target.kind)

    def match(self, node: Node, path: Sequence[Node] = ()) -> bool:
        kind = node.kind_id
        if kind in self._plain_kinds:
            return True
        for selector in self._by_kind.get(kind, ()):
            if selector.matches(node, path):
                return True
        if path and (selectors := self._by_parent.get(path[-1].kind_id)):
            return any(selector.matches(node, path) for selector in selectors)
        return False


def compile_selector(language: Language, notation: str) -> Selector:
    target, *ancestors = (_compile_step(language, step) for step in reversed(notation.split(" > ")))
    return Selector(target, tuple(ancestors))


def _compile_step(language: Language, notation: str) -> NodeTest:
    parts = _STEP.fullmatch(notation)
    if parts is None:
        raise ValueError(f"Not a selector: {notation}")
    name = parts["token"] or parts["kind"]
    kind = ANY_KIND if parts["kind"] == "*" else language.id_for_node_kind(name, parts["token"] is None)
    if kind is None or (parts["field"] not in (None, *_PLACES) and language.field_id_for_name(parts["field"]) is None):
        raise ValueError(f"The grammar has no {notation}")
    return NodeTest(kind, parts["field"], parts["test"], parts["of"] or "")


def _fills(child: Node, parent: Node, field: str) -> bool:
    if field in _PLACES:
        return child in parent.named_children[_PLACES[field]]
    first = parent.child_by_field_name(field)
    return first is not None and (first == child or child in parent.children_by_field_name(field))


def child_of(node: Node, names: str) -> Node | None:
    """One step of a path."""
    for name in names.split("|"):
        if (child := node.child_by_field_name(name)) is not None:
            return child
        if name == "0":
            children = map(node.named_child, range(node.named_child_count))
            return next((child for child in children if child and not child.is_extra), None)
        for child in node.children:
            if child.type == name:
                return child
    return None


def follow(node: Node, path: str) -> Node | None:
    for step in path.split("/"):
        if step.endswith("*"):
            while (child := child_of(node, step[:-1])) is not None:
                node = child
        elif (child := child_of(node, step)) is None:
            return None
        else:
            node = child
    return node


def ancestors_of(node: Node, count: int = 3) -> list[Node]:
    """The nearest few, ending with the parent, as `Selector.matches` takes them."""
    found: list[Node] = []
    while len(found) < count and (parent := node.parent) is not None:
        found.insert(0, node := parent)
    return found
