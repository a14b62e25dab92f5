"""Asks many of a grammar's lists of selectors about a node at once."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from tree_sitter import Node

from quality_gate.syntax.grammars.loading import Grammar
from quality_gate.syntax.grammars.selectors import ANY_KIND, Selector, compile_selector


class Labeller:
    """A node's labels are the keys of `[nodes]` under which a selector matches it."""

    def __init__(self, grammar: Grammar, keys: Sequence[str]) -> None:
        self._by_kind = defaultdict[int, list[tuple[str, Selector]]](list)
        self._by_parent = defaultdict[int, list[tuple[str, Selector]]](list)
        for key in keys:
            for notation in grammar.description["nodes"].get(key, ()):
                selector = compile_selector(grammar.language, notation)
                if selector.ancestors and selector.ancestors[0].kind != ANY_KIND:
                    self._by_parent[selector.ancestors[0].kind].append((key, selector))
                else:
                    self._by_kind[selector.target.kind].append((key, selector))

    def labels_of(self, node: Node, path: Sequence[Node]) -> list[str]:
        kind = node.kind_id
        selectors = self._by_kind[kind] + self._by_parent[path[-1].kind_id] if path else self._by_kind[kind]
        return [
            key
            for key, selector in selectors
            if selector.target.kind in (kind, ANY_KIND) and selector.matches(node, path)
        ]


@cache
def labeller(grammar: Grammar, keys: tuple[str, ...]) -> Labeller:
    return Labeller(grammar, keys)
