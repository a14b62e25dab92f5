"""The one pass over every node of a tree. It keeps the few that have a role, and counts the tokens."""

import re
from dataclasses import dataclass, field

from tree_sitter import Node

from quality_gate.syntax.grammars.loading import Grammar
from quality_gate.syntax.limits import MAX_TREE_DEPTH, TooDeepError
from quality_gate.syntax.model import Construct
from quality_gate.syntax.roles import Role
from quality_gate.syntax.text import ByteRange

_MAY_INTERPOLATE = re.compile(rb"\{|\\\(|\$")


@dataclass
class Walk:
    """The constructs, comments and count of tokens of one tree."""

    grammar: Grammar
    text: bytes
    top: Construct
    constructs: list[Construct] = field(default_factory=list)
    """In the order in which they begin."""
    ancestors: dict[Construct, list[Node]] = field(default_factory=dict)
    """The nearest nodes above each function and class. `Node.parent` would search from the root."""
    skipped: dict[Role, list[ByteRange]] = field(
        default_factory=lambda: {Role.COMMENT: [], Role.DOCSTRING: [], Role.LAYOUT: []}
    )
    _conditions: dict[int, int] = field(default_factory=dict)
    """For each part of a boolean expression, the id of the whole."""
    _last_operators: dict[int, bytes] = field(default_factory=dict)
    _chained_if: int = 0
    """The id of the node that follows the last `else`."""

    def run(self) -> None:
        """This loop is most of the time that is spent outside the parser, so it calls as little as it can."""
        cursor = self.top.node.walk()
        down, right, up = cursor.goto_first_child, cursor.goto_next_sibling, cursor.goto_parent
        path: list[Node] = []
        push, pop = path.append, path.pop
        rules_by_kind, open_constructs, tokens = self.grammar.rules, [self.top], 0
        while True:
            node: Node = cursor.node  # type: ignore[assignment]
            rules = rules_by_kind[node.kind_id]
            if rules is None:
                has_parts = is_token = True
            elif rules:
                has_parts, is_token = self._visit(node, path, open_constructs, tokens)
            else:
                has_parts = is_token = False
            if has_parts and down():
                push(node)
                continue
            if is_token:
                tokens += 1
            while not right():
                if not up():
                    self.top.end_token = tokens
                    return
                if pop() is open_constructs[-1].node:
                    open_constructs.pop().end_token = tokens

    def _visit(self, node: Node, path: list[Node], open_constructs: list[Construct], tokens: int) -> tuple[bool, bool]:
        """For a node that may have a role: whether to walk its children, and whether it is a token if not."""
        role = self.grammar.role_of(node, path)
        if role in self.skipped:
            self.skipped[role].append(node.byte_range)
            return False, False
        if role is Role.STRING:
            return _MAY_INTERPOLATE.search(self.text, *node.byte_range) is not None, True
        if role is Role.WORD:
            return False, True
        if role and (construct := self._add(role, node, path, open_constructs[-1], tokens)) and node.child_count:
            open_constructs.append(construct)
        return True, True

    def _add(self, role: Role, node: Node, path: list[Node], parent: Construct, tokens: int) -> Construct | None:
        if len(path) > MAX_TREE_DEPTH:
            raise TooDeepError
        if role is Role.ELSE and self._begins_else_if(node, path):
            return None
        if role is Role.IF and node.id == self._chained_if:
            role = Role.ELSE_IF
        elif role is Role.CASE and self.grammar.default_arm.match(self.text, *node.byte_range):
            role = Role.DEFAULT
        construct = Construct(role, node, parent, tokens, tokens + 1)
        if role is Role.LOGIC:
            construct.cognitive, construct.operation = int(self._begins_sequence(node, path)), path[-1]
        elif role in _DEFINITIONS:
            self.ancestors[construct] = path[-6:]
        parent.children.append(construct)
        self.constructs.append(construct)
        return construct

    def _begins_else_if(self, keyword: Node, path: list[Node]) -> bool:
        if not self.grammar.description.get("else_if_is_two_words", True):
            return False
        siblings = path[-1].children
        after = next((node for node in siblings[siblings.index(keyword) + 1 :] if not node.is_extra), None)
        if after is None or self.grammar.role_of(after, path) is not Role.IF:
            return False
        self._chained_if = after.id
        return True

    def _begins_sequence(self, operator: Node, path: list[Node]) -> bool:
        """Whether it differs from the operator before it in the same expression. Brackets do not end an expression."""
        parts: list[int] = []
        whole = None
        for index in range(len(path) - 1, -1, -1):
            node = path[index]
            if (whole := self._conditions.get(node.id)) or (parts and not self._joins_conditions(node)):
                break
            parts.append(node.id)
        whole = whole or parts[-1]
        self._conditions |= dict.fromkeys(parts, whole)
        spelling = self.text[operator.start_byte : operator.end_byte]
        before, self._last_operators[whole] = self._last_operators.get(whole), spelling
        return before != spelling

    def _joins_conditions(self, node: Node) -> bool:
        if self.grammar.nodes("brackets").match(node):
            return True
        return any(self.grammar.role_of(child, [node]) is Role.LOGIC for child in node.children[1:-1])


_DEFINITIONS = frozenset((Role.FUNCTION, Role.LAMBDA, Role.CLASS, Role.NAMESPACE))


def walk(grammar: Grammar, root: Node, text: bytes) -> Walk:
    result = Walk(grammar, text, Construct(Role.FUNCTION, root, None, 0, 0))
    result.run()
    return result
