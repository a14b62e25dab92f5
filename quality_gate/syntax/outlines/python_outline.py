"""The outline of a Python file, from one walk over its syntax tree."""

import ast
import re
import warnings
from collections.abc import Callable, Iterable
from typing import Any

from quality_gate.syntax.outlines.python_scopes import (
    ASSIGNED,
    DEFINED_HERE,
    UNBOUND,
    PythonScope,
    dotted_name,
    split_chain,
)
from quality_gate.syntax.outlines.records import (
    NO_CLASS,
    Class,
    Method,
    Outline,
    new_class,
    new_outline,
    without_repeats,
)

type PythonVisits = list[tuple[ast.AST, PythonScope]]
type FunctionNode = ast.FunctionDef | ast.AsyncFunctionDef

_NAME_IN_TEXT = re.compile(r"[^\W\d][\w.]*")
# The module matters, since other libraries have a Protocol of their own.
_ABSTRACT_MARK = re.compile(r"[.:](ABC|ABCMeta)$|\b(typing|typing_extensions):Protocol$")


def python_outline(data: bytes) -> Outline | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(data)
    except SyntaxError, ValueError, RecursionError, MemoryError:  # the last two: nested past the parser's limits
        return None
    return _PythonWalk().outline_of(tree)


def _within(scope: PythonScope, nodes: Iterable[ast.AST | None]) -> PythonVisits:
    return [(node, scope) for node in nodes if node]


def _last_word(node: ast.AST, scope: PythonScope) -> str:
    """The name that a base, decorator or annotation has where it is defined, whatever it is imported as."""
    return scope.reference(dotted_name(node)).replace(":", ".").rpartition(".")[2]


def _is_dunder(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


def _kind(name: str, decorators: set[str]) -> str:
    if name in ("__init__", "__new__"):
        return "constructor"
    if decorators & {"staticmethod", "classmethod"}:
        return "static"
    return "private" if name.startswith("__") and not _is_dunder(name) else "instance"


def _quoted_names(annotation: ast.AST | None, scope: PythonScope) -> Iterable[str]:
    pending = [annotation] if annotation else []
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield from _NAME_IN_TEXT.findall(node.value)
        elif not (isinstance(node, ast.Subscript) and _last_word(node, scope) == "Literal"):
            pending += ast.iter_child_nodes(node)


class _PythonWalk:
    """Each handler records one node and returns those to visit next, so that deep code needs no deep stack."""

    def __init__(self) -> None:
        self.outline = new_outline("python")
        self.scopes = [PythonScope()]

    def outline_of(self, tree: ast.Module) -> Outline:
        pending: PythonVisits = [(tree, self.scopes[0])]
        while pending:
            node, scope = pending.pop()
            handler = _HANDLERS.get(type(node))
            pending += reversed(handler(self, node, scope) if handler else _within(scope, ast.iter_child_nodes(node)))
        for scope in self.scopes:
            self._record_uses(scope)
        for record in self.outline["classes"]:
            fields = set(record["fields"])
            record["static_fields"] = [name for name in record["static_fields"] if name not in fields]
            record["calls"] = [call for call in record["calls"] if call not in record["methods"]]
        self.outline["names"] = self.scopes[0].names
        return without_repeats(self.outline)

    def _record_uses(self, scope: PythonScope) -> None:
        uses = (self._owner(scope) or self.outline)["uses"]
        for reference in map(scope.reference, scope.mentions):
            if reference != DEFINED_HERE and (self.outline["wildcards"] or not reference.startswith(UNBOUND)):
                uses.append(reference)

    def _owner(self, scope: PythonScope) -> Class | None:
        return None if scope.position == NO_CLASS else self.outline["classes"][scope.position]

    def _open(self, scope: PythonScope) -> PythonScope:
        self.scopes.append(scope)
        return scope

    def plain_import(self, node: ast.Import, scope: PythonScope) -> PythonVisits:
        for alias in node.names:
            module = alias.name if alias.asname else alias.name.partition(".")[0]
            scope.names[alias.asname or module] = f"{module}:"
            self.outline["imports"].append(f"{alias.name}:")
        return []

    def from_import(self, node: ast.ImportFrom, scope: PythonScope) -> PythonVisits:
        module = f"{'.' * node.level}{node.module or ''}:"
        for alias in node.names:
            if alias.name == "*":
                self.outline["wildcards"].append(module)
            else:
                scope.names[alias.asname or alias.name] = module + alias.name
            self.outline["imports"].append(module + alias.name.removesuffix("*"))
        return []

    def class_definition(self, node: ast.ClassDef, scope: PythonScope) -> PythonVisits:
        outer = scope.position if scope.is_class_body else NO_CLASS
        record = new_class(node.name, outer)
        body = self._open(PythonScope(scope, len(self.outline["classes"]), is_class_body=True))
        self.outline["classes"].append(record)
        # Bases are read before the name is bound: `class Item(Item)` extends an imported Item.
        record["extends"] = [scope.reference(name) for name in map(dotted_name, node.bases) if name]
        header = [*node.bases, *(keyword.value for keyword in node.keywords)]
        record["abstract"] = any(_ABSTRACT_MARK.search(scope.reference(dotted_name(part))) for part in header)
        scope.names[node.name] = f"#{body.position}:"
        around = self._open(PythonScope(scope, body.position))
        return _within(around, [*node.decorator_list, *header]) + _within(body, node.body)

    def function(self, node: FunctionNode, scope: PythonScope) -> PythonVisits:
        body = self._parameters(node.args, scope)
        if scope.is_class_body:
            self._method(node, scope, body)
        scope.define(node.name)
        scope.mentions.update(_quoted_names(node.returns, scope))
        return _within(scope, [*node.decorator_list, node.args, node.returns]) + _within(body, node.body)

    def _method(self, node: FunctionNode, scope: PythonScope, body: PythonScope) -> None:
        record = self.outline["classes"][scope.position]
        decorators = {_last_word(decorator, scope) for decorator in node.decorator_list}
        record["abstract"] |= "abstractmethod" in decorators
        method = Method(kind=_kind(node.name, decorators), marked_override="override" in decorators, touches=[])
        body.method = record["methods"].setdefault(node.name, method)
        positional = [*node.args.posonlyargs, *node.args.args]
        body.receiver = positional[0].arg if positional and "staticmethod" not in decorators else ""

    def _parameters(self, node: ast.arguments, scope: PythonScope) -> PythonScope:
        body = self._open(scope.inner())
        for parameter in filter(None, [*node.posonlyargs, *node.args, node.vararg, *node.kwonlyargs, node.kwarg]):
            body.define(parameter.arg)
            scope.mentions.update(_quoted_names(parameter.annotation, scope))
        if body.receiver in body.names:
            body.receiver = ""
        return body

    def anonymous_function(self, node: ast.Lambda, scope: PythonScope) -> PythonVisits:
        return [(node.args, scope), (node.body, self._parameters(node.args, scope))]

    def comprehension(self, node: ast.expr, scope: PythonScope) -> PythonVisits:
        return _within(self._open(scope.inner()), ast.iter_child_nodes(node))

    def assignment(self, node: ast.Assign, scope: PythonScope) -> PythonVisits:
        target, aliased = node.targets[0], dotted_name(node.value)
        if aliased and isinstance(target, ast.Name) and not scope.parent:
            scope.names.setdefault(target.id, ASSIGNED + scope.reference(aliased))
        return _within(scope, [node.value, *node.targets])

    def annotated(self, node: ast.AnnAssign, scope: PythonScope) -> PythonVisits:
        scope.mentions.update(_quoted_names(node.annotation, scope))
        is_attribute = scope.is_class_body and _last_word(node.annotation, scope) != "ClassVar"
        if is_attribute and isinstance(node.target, ast.Name) and not _is_dunder(node.target.id):
            self.outline["classes"][scope.position]["fields"].append(node.target.id)
        return _within(scope, [node.annotation, node.value, node.target])

    def name(self, node: ast.Name, scope: PythonScope) -> PythonVisits:
        if isinstance(node.ctx, ast.Load):
            scope.mentions.add(node.id)
            return []
        scope.define(node.id)
        if scope.is_class_body and not _is_dunder(node.id):
            self.outline["classes"][scope.position]["static_fields"].append(node.id)
        return []

    def attribute(self, node: ast.Attribute, scope: PythonScope) -> PythonVisits:
        root, attributes = split_chain(node)
        if not isinstance(root, ast.Name):
            return [(root, scope)]
        if scope.method and root.id == scope.receiver:
            scope.method["touches"].append(attributes[0])
            if root is node.value and isinstance(node.ctx, ast.Store) and not _is_dunder(node.attr):
                record = self.outline["classes"][scope.position]
                record["static_fields" if scope.method["kind"] == "static" else "fields"].append(node.attr)
        else:
            scope.mentions.add(".".join([root.id, *attributes]))
        return []

    def call(self, node: ast.Call, scope: PythonScope) -> PythonVisits:
        record, callee = self._owner(scope), node.func
        if record and isinstance(callee, ast.Attribute):
            on_self = isinstance(callee.value, ast.Name) and callee.value.id == scope.receiver
            record["calls"].append(callee.attr if on_self else f".{callee.attr}")
        elif record and isinstance(callee, ast.Name):
            record["calls"].append(f"{callee.id}()")
        return _within(scope, [callee, *node.args, *node.keywords])


_HANDLERS: dict[type[ast.AST], Callable[[_PythonWalk, Any, PythonScope], PythonVisits]] = {
    ast.Import: _PythonWalk.plain_import,
    ast.ImportFrom: _PythonWalk.from_import,
    ast.ClassDef: _PythonWalk.class_definition,
    ast.FunctionDef: _PythonWalk.function,
    ast.AsyncFunctionDef: _PythonWalk.function,
    ast.Lambda: _PythonWalk.anonymous_function,
    ast.Assign: _PythonWalk.assignment,
    ast.AnnAssign: _PythonWalk.annotated,
    ast.Name: _PythonWalk.name,
    ast.Attribute: _PythonWalk.attribute,
    ast.Call: _PythonWalk.call,
    **dict.fromkeys((ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp), _PythonWalk.comprehension),
}
