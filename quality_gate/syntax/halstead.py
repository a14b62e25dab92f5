"""Halstead volume and the maintainability index of Python code, by radon."""

import ast
import math
from typing import Any

from radon.metrics import halstead_visitor_report, mi_compute
from radon.visitors import CodeVisitor, HalsteadVisitor

ONE_OPERATION = 3 * math.log2(3)
"""The volume of `a + b`. radon calls any code of volume 0 perfect, so the index takes at least this."""
LONGEST_TEXT = 1_000_000
"""In characters. Python's own parser can take 300 bytes of memory for each."""

_OPERATIONS = frozenset((ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.AugAssign, ast.Compare))
_FUNCTIONS = frozenset((ast.FunctionDef, ast.AsyncFunctionDef))
_NO_OPERATIONS_IN = frozenset(("ctx", "op", "ops", "attr", "id", "arg", "names", "module", "level", "type_comment"))
_CHILD_FIELDS = {
    kind: tuple(name for name in kind._fields if name not in _NO_OPERATIONS_IN)
    for kind in vars(ast).values()
    if isinstance(kind, type) and issubclass(kind, ast.AST) and kind not in (ast.Name, ast.Constant)
}


class _StaysPut(CodeVisitor):  # type: ignore[misc]
    def generic_visit(self, node: ast.AST) -> None:
        """The walk below finds the children: it is faster than radon's, and does not recurse."""


class _OperationCounter(HalsteadVisitor, _StaysPut):  # type: ignore[misc]
    pass


def halstead_metrics(text: str, sloc: float, complexity: float) -> dict[str, float]:
    """None of them for code that this Python cannot parse, or for a huge file."""
    if len(text) > LONGEST_TEXT:
        return {}
    try:
        tree = ast.parse(text)
    except SyntaxError, ValueError, RecursionError, MemoryError:  # The parser reports deep nesting as the last two.
        return {}
    volume = _volume(tree)
    if not sloc:
        return {"halstead_volume": volume}
    comments = max(sum(map(bool, map(str.strip, text.split("\n")))) - sloc, 0)
    index = mi_compute(max(volume, ONE_OPERATION), complexity, sloc, 100 * comments / (sloc + comments))
    return {"halstead_volume": volume, "maintainability_index": index}


def _volume(tree: ast.Module) -> float:
    counter = _OperationCounter()
    bodies: list[tuple[str | None, list[Any]]] = [(None, list(tree.body))]
    for counter.context, nodes in bodies:  # Both lists grow as they are read.
        for node in nodes:
            kind = type(node)
            if kind is list:
                nodes += node
            elif kind in _FUNCTIONS:
                bodies.append((node.name, list(node.body)))
            elif kind in _CHILD_FIELDS:
                if kind in _OPERATIONS:
                    counter.visit(node)
                for name in _CHILD_FIELDS[kind]:
                    nodes.append(getattr(node, name))
    return float(halstead_visitor_report(counter).volume)
