"""Finds the name, the parameters and the first byte of a function or class."""

import re
from collections.abc import Sequence

from tree_sitter import Node

from quality_gate.syntax.grammars.selectors import child_of, follow
from quality_gate.syntax.model import ParsedFile

_TYPE_ARGUMENTS = re.compile(r"(?<!operator)(?<!operator )(?<=\w)\s*(?:<[^<>]*>|\[[^\[\]]*\])")
_CAST_PARAMETERS = re.compile(r"(?<!operator)(?<!operator )\(\s*(?:void)?\).*", re.S)
_PLAIN_NAME = re.compile(r"[\w$#@.-]+[?!]?")
_SELF = re.compile(r"^(?:this|self)\.")
_LONGEST_NAME = 200


def own_name(parsed: ParsedFile, node: Node) -> tuple[str, Node | None]:
    """As `[names]` says: a path, or in quotes the name itself."""
    path = parsed.grammar.table("names").get(node.type, "name")
    if path.startswith("'"):
        return path.strip("'"), None
    found = follow(node, path)
    prefix = parsed.grammar.table("name_prefixes").get(node.type, "")
    return (prefix + spelling(parsed, found), found) if found else ("", None)


def bound_name(parsed: ParsedFile, node: Node, ancestors: Sequence[Node]) -> tuple[str, Node | None, int]:
    """The variable, field or key whose value the node is, and how many nodes lie between the two."""
    grammar = parsed.grammar
    for between, parent in enumerate(reversed(ancestors)):
        if path := grammar.table("bindings").get(parent.type):
            target = follow(parent, path)
            if target and target.end_byte <= node.start_byte:
                name = _SELF.sub("", spelling(parsed, target).replace("->", ".").lstrip("$@:").rstrip(":"))
                if _PLAIN_NAME.fullmatch(name):
                    return name, target, between
            break
        if not grammar.nodes("passes_name").match(node, ancestors[: len(ancestors) - between]):
            break
        if grammar.nodes("arguments").match(parent) and node != child_of(parent, "0"):
            break
        node = parent
    return "", None, 0


def owner_name(parsed: ParsedFile, node: Node) -> str:
    """The type that a method names for itself, as Go's do."""
    path = parsed.grammar.table("receivers").get(node.type)
    found = follow(node, path) if path else None
    return spelling(parsed, found) if found else ""


def spelling(parsed: ParsedFile, node: Node) -> str:
    start, end = node.byte_range
    name = parsed.code[start : min(end, start + _LONGEST_NAME)].decode("utf-8", "replace")
    if name.isidentifier():
        return name
    name, removed = _CAST_PARAMETERS.sub("", name), 1
    while removed:
        name, removed = _TYPE_ARGUMENTS.subn("", name)
    return " ".join(name.replace("::", ".").strip("'\"`").split()).replace(" .", ".").replace(". ", ".")


def parameters_of(parsed: ParsedFile, node: Node) -> list[Node]:
    description = parsed.grammar.description
    path = parsed.grammar.table("parameters").get(node.type, "parameters")
    holder = follow(node, path) if path else node
    if holder is None:
        return []
    is_parameter, is_none = parsed.grammar.nodes("parameter").match, parsed.grammar.nodes("no_parameter").match
    if holder is not node and is_parameter(holder, [node]):
        return [holder]
    found = []
    for one_list in node.children_by_field_name("parameters") or [holder]:  # Scala has several.
        for child in one_list.named_children:
            if is_parameter(child, [one_list]) and not (child.is_extra or is_none(child)):
                # Go writes `a, b int`.
                names = child.children_by_field_name("name") if "parameters_share_types" in description else []
                found += names if len(names) > 1 else [child]
    return found


def first_byte(parsed: ParsedFile, node: Node, ancestors: Sequence[Node]) -> int:
    """With the decorators and the like that the grammar puts around the node, or before it."""
    wraps, decorates = parsed.grammar.nodes("wraps_definition").match, parsed.grammar.nodes("decorator").match
    ancestors = list(ancestors)
    while ancestors and wraps(node, ancestors):
        node = ancestors.pop()
    start = node.start_byte
    if "decorator" in parsed.grammar.description["nodes"]:
        before = node.prev_named_sibling
        while before and (before.is_extra or decorates(before)):
            if not before.is_extra:
                start = before.start_byte
            before = before.prev_named_sibling
    return start
