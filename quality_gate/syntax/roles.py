"""The parts that a node can play, in any language. A grammar's file lists its nodes under these names."""

from enum import Enum


class Role(Enum):
    FUNCTION = "function"
    LAMBDA = "lambda"
    """A function written as an expression. It is part of the one around it, unless it has a name or is a handler."""
    CLASS = "class"
    NAMESPACE = "namespace"
    """Qualifies the names in it, and is no class: a module, or a property with accessors."""

    IF = "if"
    ELSE_IF = "else_if"
    ELSE = "else"
    """Only the keyword."""
    TERNARY = "ternary"
    LOOP = "loop"
    SWITCH = "switch"
    CASE = "case"
    DEFAULT = "default"
    GUARD = "guard"
    """The condition of a case, a catch or a comprehension."""
    CATCH = "catch"
    BLOCK = "block"
    """Holds statements and decides nothing: `try`, `finally`, `with`."""
    LOGIC = "logic"
    """Only the operator: `&&`, `or`."""
    SHORTCUT = "shortcut"
    """A decision written as one operator: `??`, `||=`, Rust's `?`."""
    GOTO = "goto"
    """Also a `break` or `continue` with a label."""
    RECURSION = "recursion"
    """A call that leads back to the function that makes it. Only one in each function has this role."""

    COMMENT = "comment"
    DOCSTRING = "docstring"
    STRING = "string"
    WORD = "word"
    """One token, though the grammar gives it parts: PHP's `$name`."""
    LAYOUT = "layout"
    """A token that formatters add and remove, besides brackets, commas and semicolons."""

    __hash__ = object.__hash__  # Enum's own is written in Python, and roles are looked up for every construct.


NESTING = frozenset((Role.IF, Role.TERNARY, Role.LOOP, Role.SWITCH, Role.CATCH))
"""These cost more the deeper they are."""
LEVELS = NESTING | {Role.ELSE_IF, Role.LAMBDA}
"""What these hold is one level deeper than they are."""
FLAT = frozenset((Role.ELSE_IF, Role.ELSE, Role.GUARD, Role.GOTO, Role.RECURSION))
"""These cost one point of cognitive complexity at any depth."""
DECISIONS = frozenset(
    (Role.IF, Role.ELSE_IF, Role.TERNARY, Role.LOOP, Role.CASE, Role.GUARD, Role.CATCH, Role.LOGIC, Role.SHORTCUT)
)
"""These add one to cyclomatic complexity."""
