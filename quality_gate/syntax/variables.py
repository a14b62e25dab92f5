"""The variables that a piece of code reads and writes. Built on demand, from syntax alone."""

import re
from enum import Enum
from typing import NamedTuple

from tree_sitter import Node

from quality_gate.syntax.grammars.selectors import ancestors_of
from quality_gate.syntax.model import ParsedFile, ParsedFunction
from quality_gate.syntax.roles import Role


class Use(Enum):
    READ = "read"
    WRITE = "write"
    DECLARE = "declare"
    """Makes a new variable, with or without a value."""


class Access(NamedTuple):
    name: str
    use: Use
    node: Node


class _Leave(NamedTuple):
    """Marks the end of a node's children among the pending nodes."""

    first_access: int
    is_scope: bool


_TARGETS = {"declared": (Use.DECLARE,), "updated": (Use.READ, Use.WRITE), "written": (Use.WRITE,)}


def accesses_in(parsed: ParsedFile, top: Node) -> list[Access]:
    """In order, with an assignment's reads before its writes.

    `a.b = 1` and `a[0] = 1` read `a`. Globals, fields without a receiver and called functions are among the names, so
    compare them with those that the function declares or writes. What a lambda or comprehension binds is left out.
    """
    grammar = parsed.grammar
    found: list[Access] = []
    pending: list[tuple[Node, list[Node], tuple[Use, ...]] | _Leave] = [(top, ancestors_of(top), ())]
    while pending:
        entry = pending.pop()
        if isinstance(entry, _Leave):
            found[entry.first_access :] = _on_leaving(parsed, found[entry.first_access :], entry.is_scope)
            continue
        node, path, uses = entry
        if grammar.nodes("no_variable").match(node, path):
            continue
        uses = next((uses for key, uses in _TARGETS.items() if grammar.nodes(key).match(node, path)), uses)
        if grammar.nodes("variable").match(node, path):
            found += [Access(parsed.text_of(node), use, node) for use in uses or (Use.READ,)]
            continue
        if grammar.nodes("text_with_variables").match(node, path):
            names = re.findall(grammar.description["variable_in_text"], parsed.text_of(node))
            found += [Access(name, Use.READ, node) for name in names]
        children, inner_path = node.named_children, [*path[-2:], node]
        role = grammar.role_of(node, path)
        if role in (Role.FUNCTION, Role.LAMBDA) or grammar.nodes("scope").match(node):
            name = node.child_by_field_name("name")
            if name and grammar.nodes("variable").match(name, inner_path):
                found.append(Access(parsed.text_of(name), Use.DECLARE, name))
            children = [child for child in children if child != name]
            pending.append(_Leave(len(found), is_scope=True))
        elif grammar.nodes("assignment").match(node):
            pending.append(_Leave(len(found), is_scope=False))
        for child in reversed(children):
            is_part = uses and grammar.nodes("pattern_part").match(child, inner_path)
            pending.append((child, inner_path, uses if is_part else ()))
    return found


def _on_leaving(parsed: ParsedFile, accesses: list[Access], is_scope: bool) -> list[Access]:
    if not is_scope:
        return sorted(accesses, key=lambda access: access.use is not Use.READ)
    binding = {Use.DECLARE, Use.WRITE} if parsed.grammar.description.get("writing_declares") else {Use.DECLARE}
    is_shared = parsed.grammar.nodes("shared").match
    shared = {access.name for access in accesses if is_shared(access.node, ancestors_of(access.node))}
    local = {access.name for access in accesses if access.use in binding} - shared
    return [access for access in accesses if access.name not in local]


def reads_of(parsed: ParsedFile, node: Node) -> set[str]:
    return {access.name for access in accesses_in(parsed, node) if access.use is Use.READ}


def writes_of(parsed: ParsedFile, node: Node) -> set[str]:
    return {access.name for access in accesses_in(parsed, node) if access.use is not Use.READ}


def parameter_names(parsed: ParsedFile, function: ParsedFunction) -> list[str]:
    """With the receiver, where the language names one."""
    nodes = [*function.node.children_by_field_name("receiver"), *function.parameters]
    return [access.name for node in nodes for access in accesses_in(parsed, node) if access.use is Use.DECLARE]
