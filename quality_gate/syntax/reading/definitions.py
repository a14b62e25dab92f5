"""Shares a file's constructs out among its functions, and says how deep each lies and what it costs."""

from bisect import bisect_right
from collections import Counter
from operator import itemgetter
from typing import NamedTuple

from tree_sitter import Node

from quality_gate.syntax.grammars.selectors import child_of
from quality_gate.syntax.limits import MAX_NESTING, TooDeepError
from quality_gate.syntax.model import Construct, ParsedClass, ParsedFile, ParsedFunction
from quality_gate.syntax.reading import names
from quality_gate.syntax.reading.recursion import add_recursion
from quality_gate.syntax.reading.walk import Walk
from quality_gate.syntax.roles import FLAT, LEVELS, NESTING, Role

ANONYMOUS = "(anonymous)"
HANDLERS_IN_A_LIST = 3
"""So many handlers side by side are each a function, and not parts of the one that hands them out."""

type Conditions = list[tuple[int, tuple[str, ...]]]
"""From each of these bytes on, code stands under those `#if` lines."""


class _Inside(NamedTuple):
    """What holds for everything directly inside a construct."""

    function: ParsedFunction
    container: str
    owner: ParsedClass | None
    levels: int
    """The functions and classes around it."""


class _Arranger:
    def __init__(self, parsed: ParsedFile, walk: Walk, conditions: Conditions) -> None:
        self.parsed, self.walk, self.conditions = parsed, walk, conditions
        last_line = max(len(parsed.code_lines), 1)
        parsed.outside = ParsedFunction("", "", "", walk.top, 0, len(parsed.data), 1, last_line)
        self.places = {walk.top: _Inside(parsed.outside, "", None, 0)}
        self.inner_depths = {walk.top: 0}
        self.handlers: dict[Construct, set[Construct]] = {}
        self.uses = Counter[tuple[bool, str]]()

    def run(self) -> None:
        places, inner_depths = self.places, self.inner_depths
        for construct in self.walk.constructs:
            parent = construct.parent or construct
            place, depth = places[parent], inner_depths[parent]
            if construct in self.walk.ancestors and (inside := self._define(construct, parent, place)):
                if inside.levels > MAX_NESTING:
                    raise TooDeepError
                places[construct] = inside
                inner_depths[construct] = depth if inside.function is place.function else 0
                continue
            role = construct.role
            if role is Role.ELSE_IF or (depth and self._is_in_head(construct, parent)):
                depth = max(depth - 1, 0)
            construct.depth = depth
            if role in NESTING:
                construct.cognitive = 1 + depth
            elif role in FLAT:
                construct.cognitive = 1
            place.function.constructs.append(construct)
            if construct.children:
                if depth >= MAX_NESTING:
                    raise TooDeepError
                places[construct] = place
                inner_depths[construct] = depth + (role in LEVELS)

    def _is_in_head(self, construct: Construct, parent: Construct) -> bool:
        """A condition, or what a loop runs over, is not nested in its own statement."""
        if construct.role not in LEVELS or parent.role not in _WITH_HEADS:
            return False
        head = child_of(parent.node, self.parsed.grammar.description["heads"])
        return head is not None and head.start_byte <= construct.node.start_byte < head.end_byte

    def _conditions_at(self, byte: int) -> tuple[str, ...]:
        index = bisect_right(self.conditions, byte, key=itemgetter(0))
        return self.conditions[index - 1][1] if index else ()

    def _define(self, construct: Construct, parent: Construct, place: _Inside) -> _Inside | None:
        """What holds inside it; None for a callback, which is a part of the function around it."""
        parsed, node, ancestors = self.parsed, construct.node, self.walk.ancestors[construct]
        name, name_node = ("", None) if construct.role is Role.LAMBDA else names.own_name(parsed, node)
        outermost = node
        if not name:
            name, name_node, between = names.bound_name(parsed, node, ancestors)
            if name:
                outermost, ancestors = ancestors[-1 - between], ancestors[: -1 - between]
            elif construct.role is Role.LAMBDA:
                name, name_node = names.own_name(parsed, node)
        if self._may_be_callback(construct, name, place) and self._is_callback(construct, parent, place):
            construct.role = Role.LAMBDA
            return None
        qualified = ".".join(filter(None, (place.container, names.owner_name(parsed, node), name or ANONYMOUS)))
        if construct.role is Role.NAMESPACE:
            return place._replace(container=qualified if name else place.container, levels=place.levels + 1)
        container, _, bare_name = qualified.rpartition(".")
        is_class = construct.role is Role.CLASS
        self.uses[is_class, qualified] += 1
        count = self.uses[is_class, qualified]
        unique = qualified if count == 1 else f"{qualified}#{count}"
        start, end = names.first_byte(parsed, outermost, ancestors), parsed.end_of(node)
        first_line, last_line = parsed.line_at(start), parsed.line_at(max(end - 1, start))
        facts = (
            unique,
            bare_name,
            container,
            construct,
            start,
            end,
            first_line,
            last_line,
            name_node,
            self._conditions_at(start),
        )
        if is_class:
            parsed.classes.append(ParsedClass(*facts))
            inner = qualified if name else place.container
            return _Inside(place.function, inner, parsed.classes[-1], place.levels + 1)
        function = ParsedFunction(*facts, names.parameters_of(parsed, node), place.function)
        parsed.functions.append(function)
        place.function.nested.append(function)
        if place.owner:
            place.owner.methods.append(function)
        return _Inside(function, unique, None, place.levels + 1)

    def _may_be_callback(self, construct: Construct, name: str, place: _Inside) -> bool:
        """A name makes a function of it, but not in a pyramid: `success: () => {}` within another such callback."""
        if not name or place.owner:
            return not name and construct.role is Role.LAMBDA
        around = place.function
        if not construct.children or around.name_node is None or around.parent is self.parsed.outside:
            return False
        around_name = self.parsed.text_of(around.name_node)
        return self._is_handed_over(construct, name) and self._is_handed_over(around.construct, around_name)

    def _is_handed_over(self, construct: Construct, name: str) -> bool:
        """Whether it is among a call's arguments, or is stored in an object's field."""
        parent, is_arguments = construct.parent or construct, self.parsed.grammar.nodes("arguments").match
        if construct.role not in (Role.FUNCTION, Role.LAMBDA) or parent.role is Role.CLASS:
            return False
        if construct.role is Role.LAMBDA and "." in name:
            return True
        return any(
            node.start_byte > parent.node.start_byte and is_arguments(node) for node in self.walk.ancestors[construct]
        )

    def _is_callback(self, construct: Construct, parent: Construct, place: _Inside) -> bool:
        if place.function is self.parsed.outside:
            # Under a branch or loop at the top level, it nests as it would in a function.
            return self.inner_depths[parent] > 0
        if parent not in self.handlers:
            self.handlers[parent] = self._handlers_in(parent, place.function)
        return construct not in self.handlers[parent]

    def _handlers_in(self, parent: Construct, function: ParsedFunction) -> set[Construct]:
        """A handler follows another argument, such as its route. In a module's wrapper, any with a block is one."""
        lambdas = [child for child in parent.children if child.role is Role.LAMBDA]
        if len(lambdas) < HANDLERS_IN_A_LIST:
            return set()
        in_wrapper = (
            parent is function.construct and function.parent is self.parsed.outside and function.name_node is None
        )
        found = {
            child for child in lambdas if self._follows_argument(child) or (in_wrapper and self._has_block(child.node))
        }
        return found if len(found) >= HANDLERS_IN_A_LIST else set()

    def _follows_argument(self, construct: Construct) -> bool:
        node, ancestors = construct.node, list(self.walk.ancestors[construct])
        grammar = self.parsed.grammar
        if grammar.nodes("after_arguments").match(node, ancestors):
            return True
        while ancestors and grammar.nodes("argument").match(ancestors[-1]):
            node = ancestors.pop()
        return (
            bool(ancestors) and grammar.nodes("arguments").match(ancestors[-1]) and node != child_of(ancestors[-1], "0")
        )

    def _has_block(self, node: Node) -> bool:
        return self.parsed.code[node.start_byte : node.end_byte].endswith((b"}", b"end"))


_WITH_HEADS = frozenset((Role.IF, Role.ELSE_IF, Role.LOOP, Role.SWITCH))


def arrange(parsed: ParsedFile, walk: Walk, conditions: Conditions) -> None:
    _Arranger(parsed, walk, conditions).run()
    add_recursion(parsed)
