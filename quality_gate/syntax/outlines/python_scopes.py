"""Python's scopes, which turn a name as written into a reference.

A reference is `MODULE:NAME.NAME...`. MODULE is as in an import statement, or `#N` for the file's Nth class,
`#` for anything else that the file defines, and `*` for a name that is built in or comes from a wildcard import.
Among the names of a file, `=` before a reference says that an assignment made it.
"""

import ast
from dataclasses import dataclass, field

from quality_gate.syntax.outlines.records import NO_CLASS, Method

DEFINED_HERE = "#:"
UNBOUND = "*:"
ASSIGNED = "="


@dataclass(slots=True)
class PythonScope:
    parent: PythonScope | None = None
    position: int = NO_CLASS
    """Of the class that the code belongs to."""
    is_class_body: bool = False
    method: Method | None = None
    receiver: str = ""
    """The method's word for `self`."""
    names: dict[str, str] = field(default_factory=dict)
    mentions: set[str] = field(default_factory=set)

    def inner(self) -> PythonScope:
        return PythonScope(self, self.position, method=self.method, receiver=self.receiver)

    def define(self, name: str) -> None:
        # An import or a class outlives a fallback such as `except ImportError: name = None`.
        self.names.setdefault(name, DEFINED_HERE)

    def reference(self, dotted: str) -> str:
        head, _, rest = dotted.partition(".")
        scope: PythonScope | None = self
        while scope:
            if head in scope.names and (scope is self or not scope.is_class_body):
                return _extended(scope.names[head].removeprefix(ASSIGNED), rest)
            scope = scope.parent
        return UNBOUND + dotted


def _extended(reference: str, rest: str) -> str:
    if not rest or reference == DEFINED_HERE:
        return reference
    return reference + rest if reference.endswith(":") else f"{reference}.{rest}"


def split_chain(node: ast.AST) -> tuple[ast.AST, list[str]]:
    """`f().a.b` is the call and `a`, `b`."""
    attributes = []
    while isinstance(node, ast.Attribute):
        attributes.append(node.attr)
        node = node.value
    return node, attributes[::-1]


def dotted_name(node: ast.AST) -> str:
    """`a.B` for `a.B` and `a.B[T]`; empty for what is not a name."""
    root, attributes = split_chain(node.value if isinstance(node, ast.Subscript) else node)
    return ".".join([root.id, *attributes]) if isinstance(root, ast.Name) else ""
