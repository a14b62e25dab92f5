"""Reads names, types and modifiers off the nodes of Java's tree."""

from tree_sitter import Node

_CHAINS = {"field_access": ("object", "field"), "scoped_identifier": ("scope", "name")}
_TYPE_WRAPPERS = ("generic_type", "scoped_type_identifier", "annotated_type")


def text(node: Node | None) -> str:
    return node.text.decode() if node and node.text else ""


def child(node: Node, field: str) -> Node | None:
    return node.child_by_field_name(field)


def chain(node: Node) -> tuple[Node | None, list[str]]:
    """`f().a.b` is the call and `a`, `b`; `a.b` has nothing before its names."""
    parts = []
    while (fields := _CHAINS.get(node.type)) and (left := child(node, fields[0])):
        parts.append(text(child(node, fields[1])))
        node = left
    if node.type == "identifier":
        return None, [text(node), *reversed(parts)]
    return node, parts[::-1]


def type_name(node: Node | None) -> str:
    """Without type arguments and annotations."""
    parts, pending = [], [node] if node else []
    while pending:
        node = pending.pop()
        if node.type in _TYPE_WRAPPERS:
            pending += reversed(node.named_children)
        elif node.type == "array_type":
            return type_name(child(node, "element")) + text(child(node, "dimensions"))
        elif node.type.endswith(("type_identifier", "_type")):
            parts.append(text(node))
    return ".".join(parts)


def modifiers(declaration: Node) -> set[str]:
    """Keywords, and annotations with their `@`."""
    return {text(word) for part in declaration.named_children[:1] if part.type == "modifiers" for word in part.children}


def supertypes(declaration: Node, *clauses: str) -> list[str]:
    listed = [node for part in declaration.named_children if part.type in clauses for node in part.named_children]
    types = [each for node in listed for each in (node.named_children if node.type == "type_list" else [node])]
    return list(filter(None, map(type_name, types)))


def parameter_types(method: Node) -> list[str]:
    """Simple names, so that `java.util.List<T>` and `List` are the same type."""
    parameters = child(method, "parameters")
    types = []
    for parameter in parameters.named_children if parameters else []:
        if parameter.type in ("formal_parameter", "spread_parameter"):
            name = next(filter(None, map(type_name, parameter.named_children)), "").rpartition(".")[2]
            types.append(
                name + ("[]" if parameter.type == "spread_parameter" else text(child(parameter, "dimensions")))
            )
    return types
