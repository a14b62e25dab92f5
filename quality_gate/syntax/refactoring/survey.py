"""One pass over a function, for its variables, its jumps and whatever else decides what can be moved."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from tree_sitter import Node

from quality_gate.syntax.grammars.labels import labeller
from quality_gate.syntax.grammars.selectors import ancestors_of
from quality_gate.syntax.model import ParsedFile, ParsedFunction
from quality_gate.syntax.reading.names import parameters_of
from quality_gate.syntax.refactoring.dialect import dialect_of
from quality_gate.syntax.refactoring.jumps import Jump, JumpSite, labelled_loop, taken_by
from quality_gate.syntax.refactoring.variables import Access, Use, VariableScope, VariableSet, resolve
from quality_gate.syntax.roles import Role

_JUMPS = {str(jump.name).lower(): jump for jump in Jump}
_TARGETS = {
    "without_value": (Use.RESERVE,),
    "declared": (Use.DECLARE,),
    "changed_in_place": (Use.READ, Use.MUTATE),
    "updated": (Use.READ, Use.WRITE),
    "written": (Use.WRITE,),
    "called_method": (Use.READ, Use.CALL),
}
_MARKS = frozenset(
    (
        *("immovable", "movable_expression", "sets_field", "label", "result", "returns_results"),
        *("passes_error", "returns_error", "reference", "record"),
    )
)
_KEYS = (
    *_JUMPS,
    *_TARGETS,
    *sorted(_MARKS),
    *("variable", "no_variable", "text_with_variables", "pattern_part", "member_owner", "assignment"),
    *("block", "scope", "no_scope", "shared", "function_wide", "loop_update"),
)
_FUNCTIONS = (Role.FUNCTION, Role.LAMBDA)
_SCOPES = (Role.IF, Role.LOOP, Role.SWITCH, Role.CASE, Role.DEFAULT, Role.CATCH, Role.BLOCK)


class _Context(NamedTuple):
    """What holds for the children of a node."""

    path: list[Node]
    scope: VariableScope
    targets: dict[Jump, Node]
    uses: tuple[Use, ...] = ()
    is_conditional: bool = False


type _Pending = tuple[Node, list[str], _Context] | Callable[[], None]


@dataclass
class Survey:
    """Every use of a variable in one function, its jumps, and the nodes that its grammar marks."""

    parsed: ParsedFile
    function: ParsedFunction
    accesses: list[Access] = field(default_factory=list)
    """In the order in which they are evaluated."""
    jumps: list[JumpSite] = field(default_factory=list)
    marked: dict[str, list[Node]] = field(default_factory=lambda: defaultdict(list))
    """By key of `[nodes]`."""

    def __post_init__(self) -> None:
        self.grammar = self.parsed.grammar
        self.dialect = dialect_of(self.grammar)
        self._labels_of = labeller(self.grammar, _KEYS).labels_of
        top = self._outermost().node
        self._pending: list[_Pending] = [
            (top, [], _Context(ancestors_of(top), VariableScope((0, top.end_byte), None), {}))
        ]
        while self._pending:
            entry = self._pending.pop()
            if isinstance(entry, tuple):
                self._visit(*entry)
            else:
                entry()
        self.variables = resolve(self.accesses, self.dialect)

    def _outermost(self) -> ParsedFunction:
        """Where assigning a name makes it local, a part must be handed the variables of enclosing functions too."""
        function = self.function
        while self.dialect.variables == "function" and function.parent and function.parent.parent:
            function = function.parent
        return function

    def _visit(self, node: Node, labels: list[str], context: _Context) -> None:
        role = self.grammar.role_of(node, context.path)
        uses: tuple[Use, ...] = ()
        if labels or role is Role.GOTO:
            self._note(node, role, labels, context)
            if "no_variable" in labels:
                return
            uses = _uses_of(labels, context.uses)
            if "variable" in labels:
                self._access(node, uses or (Use.READ,), labels, context)
                return
        if node.child_count:
            self._descend(node, role, labels, context, uses)

    def _note(self, node: Node, role: Role | None, labels: list[str], context: _Context) -> None:
        jump = Jump.GOTO if role is Role.GOTO else next((_JUMPS[label] for label in labels if label in _JUMPS), None)
        if jump:
            target = (
                labelled_loop(self.parsed, node, self.marked["label"])
                if role is Role.GOTO
                else context.targets.get(jump)
            )
            self.jumps.append(JumpSite(jump, node, target))
        for label in _MARKS.intersection(labels):
            self.marked[label].append(node)
        if "returns_results" in labels:
            self._read_results(node, context.scope)
        if "text_with_variables" in labels:
            for name in re.findall(self.grammar.description["variable_in_text"], self.parsed.text_of(node)):
                self.accesses.append(Access(name, Use.READ, node.start_byte, context.scope, is_conditional=False))

    def _read_results(self, node: Node, scope: VariableScope) -> None:
        """A bare `return` of Go reads the named results, and any `return` hands back the `out` parameters."""
        names = [
            access.name
            for result in self.marked["result"]
            for access in self.accesses
            if result.start_byte <= access.byte < result.end_byte and access.scope is scope.function
        ]
        self.accesses += [Access(name, Use.READ, node.start_byte, scope, is_conditional=False) for name in names]

    def bits_under(self, key: str) -> VariableSet:
        """The variables that are named in the nodes with that mark."""
        marked = self.marked[key]
        return sum(
            {
                access.bit
                for access in self.accesses
                for node in marked
                if node.start_byte <= access.byte < node.end_byte
            }
        )

    def _access(self, node: Node, uses: tuple[Use, ...], labels: list[str], context: _Context) -> None:
        name = self.parsed.text_of(node)
        scope = context.scope.function if "function_wide" in labels else context.scope
        if "shared" in labels and Use.WRITE not in uses:
            scope.function.shared.add(name)
        self.accesses += [Access(name, use, node.start_byte, scope, context.is_conditional) for use in uses]

    def _descend(
        self, node: Node, role: Role | None, labels: list[str], outer: _Context, uses: tuple[Use, ...]
    ) -> None:
        path = [*outer.path[-2:], node]
        children = [(child, self._labels_of(child, path)) for child in node.children]
        scope = self._scope_of(node, role, labels, outer)
        is_conditional = outer.is_conditional and "block" not in labels and role not in _FUNCTIONS
        targets = outer.targets | dict.fromkeys(taken_by(self.grammar, role), node) if role else outer.targets
        inner = _Context(path, scope, targets, uses, is_conditional or role is Role.TERNARY or "loop_update" in labels)
        if role in _FUNCTIONS or "scope" in labels:
            children = self._without_own_name(node, children, outer)
        if role is Role.LAMBDA and self.dialect.implicit_parameter and not parameters_of(self.parsed, node):
            self.accesses.append(Access(self.dialect.implicit_parameter, Use.DECLARE, node.start_byte, scope, False))
        if "assignment" in labels and node.named_child_count > 1:
            value = node.named_children[-1].start_byte
            self._pending.append(partial(self._write_after_reading, len(self.accesses), value))
        entries: list[_Pending] = []
        for child, own in _in_evaluation_order(node, role, labels, children):
            if child.is_named or own:
                # A `break` in the `else` of Python's loop belongs to the loop around it.
                is_after = role is Role.LOOP and child == node.child_by_field_name("alternative")
                entries.append((child, own, inner._replace(targets=outer.targets) if is_after else inner))
            elif self.grammar.role_of(child, path) in (Role.LOGIC, Role.SHORTCUT):
                inner = inner._replace(is_conditional=True)
        self._pending += reversed(entries)

    def _scope_of(self, node: Node, role: Role | None, labels: list[str], outer: _Context) -> VariableScope:
        if role in _FUNCTIONS:
            return VariableScope(node.byte_range, outer.scope, is_function=True)
        is_body = "block" in labels and outer.scope.is_function and outer.scope.extent == outer.path[-1].byte_range
        is_block = self.dialect.variables == "block" and (role in _SCOPES or "block" in labels) and not is_body
        if "scope" in labels or (is_block and "no_scope" not in labels):
            return VariableScope(node.byte_range, outer.scope, is_function=role is Role.CLASS)
        return outer.scope

    def _without_own_name(
        self, node: Node, children: list[tuple[Node, list[str]]], outer: _Context
    ) -> list[tuple[Node, list[str]]]:
        """The name of a function or class is a variable of the code around it."""
        name = node.child_by_field_name("name")
        if name and outer.scope.parent and "variable" in dict(children).get(name, ()):
            self._access(name, (Use.DECLARE,), [], outer)
        return [(child, labels) for child, labels in children if child != name]

    def _write_after_reading(self, first: int, value_start: int) -> None:
        self.accesses[first:] = sorted(
            self.accesses[first:], key=lambda access: access.byte < value_start and access.use is not Use.READ
        )


def _uses_of(labels: list[str], inherited: tuple[Use, ...]) -> tuple[Use, ...]:
    for label, uses in _TARGETS.items():
        if label in labels:
            return uses
    if "member_owner" in labels and (Use.MUTATE in inherited or Use.CALL in inherited):
        return inherited
    return inherited if "pattern_part" in labels else ()


def _in_evaluation_order(
    node: Node, role: Role | None, labels: list[str], children: list[tuple[Node, list[str]]]
) -> list[tuple[Node, list[str]]]:
    """A loop sets its variables after it has read what it runs over, and a comprehension's element comes last."""
    if "scope" in labels and role is None and len(children) > 2:
        return [*children[2:], *children[:2]]
    if role is not Role.LOOP:
        return children
    body = node.child_by_field_name("body") or (None if node.child_by_field_name("right") else node.children[-1])
    start = body.start_byte if body else node.end_byte
    return sorted(children, key=lambda child: 2 if child[0].start_byte >= start else bool(_uses_of(child[1], ())))
