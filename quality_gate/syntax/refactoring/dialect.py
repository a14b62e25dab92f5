"""The `[rewriting]` table of a grammar's file: how the language scopes variables, and spells what a step adds."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from quality_gate.syntax.grammars.loading import Grammar


class Dialect(NamedTuple):
    function: str
    parameter: str = "$name"
    branch: str = "if ($condition) {\n$body\n}"
    negation: str = "!($condition)"
    """These four are templates."""
    conjunction: str = "&&"
    end: str = ";"
    """Of a statement."""
    next_round: str = "continue"
    """Empty where loops have no such jump."""
    delegate: str = ""
    """Yields all that a called generator yields."""
    variables: Literal["block", "function", "closure"] = "block"
    """Declared in blocks, or made by assignment: for the whole function, or from there on unless one is in sight."""
    declarations_hoist: bool = False
    redeclaring_assigns: bool = False
    reading_declares: bool = False
    implicit_parameter: str = ""
    variable_prefix: str = ""
    last_is_value: Sequence[str] = ()
    """The roles, of `function` and `lambda`, whose last statement is their result."""
    returns_one_value: bool = False
    by_reference: str = ""
    """How to pass a record so that a change to it is kept, where records are copied."""


def has_dialect(grammar: Grammar) -> bool:
    return "rewriting" in grammar.description


def dialect_of(grammar: Grammar) -> Dialect:
    return Dialect(**grammar.description["rewriting"])
