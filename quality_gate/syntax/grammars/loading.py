"""Loads a language's tree-sitter grammar, and the file beside this one that says what its nodes mean."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from tree_sitter import Language, Node

from quality_gate.importing import import_alone
from quality_gate.syntax.grammars.selectors import Selector, Selectors, compile_selector
from quality_gate.syntax.roles import Role

FOLDER = Path(__file__).parent
PUNCTUATION = "(){},;"
"""Formatters add and remove these, so they are not counted as tokens."""
_KIND_COUNT = 2**16  # An error node has the last of these numbers.

type Rules = tuple[tuple[Selector | None, Role], ...]
"""The roles that a kind of node can have. The first whose selector matches, or is None, applies."""


class Grammar:
    def __init__(self, name: str, description: dict[str, Any]) -> None:
        self.name = name
        self.description = description
        module, _, entry = description["library"].partition(":")
        self.language = Language(getattr(import_alone(module), entry or "language")())
        self.rules = self._rules()
        """By kind. None for a kind without a role, and empty for punctuation."""
        self.default_arm = re.compile(description.get("default_arm", "(?!)").encode())
        self._selectors: dict[str, Selectors] = {}

    def role_of(self, node: Node, path: Sequence[Node]) -> Role | None:
        """`path` holds the node's nearest ancestors, and ends with its parent."""
        for selector, role in self.rules[node.kind_id] or ():
            if selector is None or selector.matches(node, path):
                return role
        return None

    def nodes(self, key: str) -> Selectors:
        """The selectors listed under that key of `[nodes]`."""
        if key not in self._selectors:
            self._selectors[key] = Selectors(self.language, self.description["nodes"].get(key, ()))
        return self._selectors[key]

    def table(self, key: str) -> dict[str, str]:
        found: dict[str, str] = self.description.get(key, {})
        return found

    def _rules(self) -> list[Rules | None]:
        rules: list[Rules | None] = [None] * _KIND_COUNT
        for token in PUNCTUATION:
            if kind := self.language.id_for_node_kind(token, False):
                rules[kind] = ()
        for notation in self.description["nodes"].get("uncounted", ()):
            rules[compile_selector(self.language, notation).target.kind] = ()
        for role, notations in self.description["roles"].items():
            for notation in notations:
                selector = compile_selector(self.language, notation)
                kind = selector.target.kind
                known = rules[kind] or ()
                if selector.ancestors or selector.target.test:
                    rules[kind] = ((selector, Role(role)), *known)
                else:
                    rules[kind] = (*known, (None, Role(role)))
        return rules


@cache
def load_grammar(name: str) -> Grammar:
    return Grammar(name, _description(name))


def _description(name: str) -> dict[str, Any]:
    own = tomllib.loads((FOLDER / f"{name}.toml").read_text("utf-8"))
    return _merged(_description(own["extends"]), own) if "extends" in own else own


def _merged(base: Any, own: Any) -> Any:
    """Lists are joined and tables are merged. Any other value replaces the base's."""
    if isinstance(base, dict):
        return base | {key: _merged(base.get(key), value) for key, value in own.items()}
    return base + own if isinstance(base, list) else own
