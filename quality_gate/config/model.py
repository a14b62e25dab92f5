"""A quality model: a tree of characteristics over metrics, each node with its copula and weights."""

from collections.abc import Collection
from typing import Any, NamedTuple

from quality_gate.config.checks import Table
from quality_gate.errors import suggestion

COPULAS = ("product", "empirical")
MAX_DEPTH = 20


class Node(NamedTuple):
    """A characteristic, or a metric when it has no parts. Weights count relative to the siblings'."""

    name: str
    weight: float = 1.0
    parts: tuple[Node, ...] = ()
    copula: str = "product"

    def metrics(self) -> list[str]:
        if not self.parts:
            return [self.name]
        return list(dict.fromkeys(name for part in self.parts for name in part.metrics()))

    def needs_rows(self) -> bool:
        """An empirical copula counts whole rows of the sample, where a product needs only each column."""
        return self.copula == "empirical" or any(part.needs_rows() for part in self.parts)

    def as_table(self) -> dict[str, Any]:
        """The form that `read_tree` takes."""
        parts = {
            part.name: {"weight": part.weight, **part.as_table()} if part.parts else part.weight for part in self.parts
        }
        return {"copula": self.copula, "parts": parts}


def read_tree(table: Table, known: Collection[str], name: str = "quality", depth: int = 0) -> Node:
    """`parts` maps a metric to its weight, or a characteristic to a table like this one."""
    copula = table.choice("copula", COPULAS, "product")
    weight = table.number("weight", 1) if depth else 1
    listed = table.table("parts")
    parts = []
    for key, value in listed.values.items():
        if isinstance(value, dict) and depth < MAX_DEPTH:
            parts.append(read_tree(listed.table(key), known, key, depth + 1))
            continue
        parts.append(Node(key, listed.number(key, 1)))
        if key not in known:
            listed.complain(key, f"unknown metric. {suggestion(key, known)}")
    if not any(part.weight for part in parts):
        table.complain("parts", "name at least one metric with a weight above 0.")
    return Node(name, weight, tuple(part for part in parts if part.weight), copula)
