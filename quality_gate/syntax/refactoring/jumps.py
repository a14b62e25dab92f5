"""The ways of leaving or pausing a statement, and what takes each."""

import re
from enum import Flag, auto
from typing import NamedTuple

from tree_sitter import Node

from quality_gate.syntax.grammars.loading import Grammar
from quality_gate.syntax.model import ParsedFile
from quality_gate.syntax.roles import Role


class Jump(Flag):
    GOTO = auto()
    """Also a `break` or `continue` with a label."""
    RETURN = auto()
    BREAK = auto()
    CONTINUE = auto()
    THROW = auto()
    YIELD = auto()
    AWAIT = auto()
    DEFER = auto()


NO_JUMP = Jump(0)


class JumpSite(NamedTuple):
    jump: Jump
    node: Node
    target: Node | None
    """The loop, switch, lambda or function that takes it."""


def taken_by(grammar: Grammar, role: Role) -> Jump:
    """The jumps that go no further than a construct of that role."""
    if role in (Role.FUNCTION, Role.LAMBDA):
        return ~Jump.RETURN if role is Role.LAMBDA and grammar.description.get("return_leaves_lambda") else ~NO_JUMP
    if role is Role.SWITCH and grammar.description.get("break_ends_switch", True):
        return Jump.BREAK
    return Jump.BREAK | Jump.CONTINUE if role is Role.LOOP else NO_JUMP


def labelled_loop(parsed: ParsedFile, jump: Node, labelled: list[Node]) -> Node | None:
    """Of the labelled statements that begin before a `break` or `continue`, the one that it names."""
    keyword, *label = re.findall(r"\w+", parsed.text_of(jump))
    for statement in reversed(labelled) if keyword != "goto" else ():
        if jump.end_byte <= statement.end_byte and label == [parsed.text_of(statement.children[0])]:
            return statement
    return None
