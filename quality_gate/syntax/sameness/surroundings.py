"""What is around a function and bears on what it does, though its body stays the same."""

import re
from bisect import bisect_right
from functools import lru_cache
from math import inf
from typing import NamedTuple

from tree_sitter import Node

from quality_gate.syntax.grammars.selectors import Selectors
from quality_gate.syntax.model import Construct, ParsedFile, ParsedFunction
from quality_gate.syntax.roles import Role
from quality_gate.syntax.sameness.comments import obeyed_part
from quality_gate.syntax.sameness.rules import rules_of
from quality_gate.syntax.text import QUOTES

_DECORATOR = re.compile(rb"@[\w.:\\]+(?:\((?:[^()]|\([^()]*\))*+\))?|(?<![\w>\]])#?\[(?:[^\[\]]|\[[^\[\]]*\])++\]")
_VISIBILITY = re.compile(rb"\b(?:public|private|protected|internal|fileprivate|export|pub(?:\([^()]*\))?)(?!\w)")
_NO_CONDITIONS = (Role.FUNCTION, Role.LAMBDA, Role.CLASS, Role.NAMESPACE)
_BODY_OPENERS = ("{", ":", "do")
_LONGEST_HEAD = 80


class Surroundings(NamedTuple):
    """Each in the code's own words, and empty where there is none."""

    container: str = ""
    decorators: str = ""
    visibility: str = ""
    conditions: str = ""

    @property
    def unformatted_conditions(self) -> bytes:
        return self.conditions.encode().translate(QUOTES, b" ")


def surroundings_of(parsed: ParsedFile, function: ParsedFunction) -> Surroundings:
    head = parsed.code[function.start_byte : (function.name_node or function.node).start_byte]
    modifiers = _VISIBILITY.findall(_DECORATOR.sub(b" ", head))
    return Surroundings(
        function.container,
        _words(b" ".join((*_directives_above(parsed, function), *_DECORATOR.findall(head)))),
        _words(b" ".join(modifiers)) or _section_of(parsed, function),
        ", ".join((*function.conditions, *_branches_around(parsed, function.construct))),
    )


def scopes_of(parsed: ParsedFile, function: ParsedFunction) -> str:
    """The heads of the bodies around it. They tell apart containers of one name or none, such as two `impl`s."""
    heads, node, is_block = [], function.node, parsed.grammar.nodes("block").match
    while (parent := node.parent) and (owner := parent.parent):
        if (opener := parent.child(0)) and opener.type in _BODY_OPENERS and not is_block(parent):
            heads.append(
                _words(parsed.code[_start_with_decorators(parsed, owner) : parent.start_byte])[-_LONGEST_HEAD:]
            )
        node = parent
    labels = _labels_in(parsed, parsed.root, rules_of(parsed.grammar).scope_labels)
    return ", ".join(filter(None, (_last_before(labels, function).rstrip(";"), *reversed(heads))))


def _start_with_decorators(parsed: ParsedFile, node: Node) -> int:
    while (before := node.prev_sibling) and _DECORATOR.fullmatch(parsed.code, *before.byte_range):
        node = before
    return node.start_byte


def _directives_above(parsed: ParsedFile, function: ParsedFunction) -> list[bytes]:
    """The first line that is obeyed of each comment that leads up to it."""
    found, position = [], function.start_byte
    for index in reversed(range(bisect_right(parsed.comments, (position, 0)))):
        start, end = parsed.comments[index]
        if parsed.data[end:position].strip():
            break
        found += obeyed_part(parsed.data[start:end]).split(b"\n")[1:2]
        position = start
    return found[::-1]


def _section_of(parsed: ParsedFile, function: ParsedFunction) -> str:
    """The last label such as `private:` before it in its class."""
    rules, owner = rules_of(parsed.grammar), function.construct.parent
    if rules.exported_names:
        return "exported" if rules.exported_names.match(function.bare_name) else ""
    if not (rules.has_sections and owner and (body := owner.node.child_by_field_name("body"))):
        return ""
    return _last_before(_labels_in(parsed, body, rules.sections), function)


def _last_before(labels: list[tuple[int, str]], function: ParsedFunction) -> str:
    before = bisect_right(labels, (function.start_byte, ""))
    return labels[before - 1][1] if before else ""


@lru_cache(16)
def _labels_in(parsed: ParsedFile, body: Node, labels: Selectors) -> list[tuple[int, str]]:
    return [(child.start_byte, parsed.text_of(child)) for child in body.children if labels.match(child, [body])]


def _branches_around(parsed: ParsedFile, construct: Construct) -> list[str]:
    """The first lines of the branches, loops and blocks between it and the function around it."""
    heads = []
    while (parent := construct.parent) and parent.role is not Role.FUNCTION:
        if parent.role not in _NO_CONDITIONS:
            start = parent.node.start_byte
            head = _words(parsed.code[start : start + _LONGEST_HEAD].partition(b"\n")[0].partition(b"{")[0]).rstrip(":")
            heads.append(f"{head}, else" if _else_in(parent) < construct.node.start_byte else head)
        construct = parent
    return heads[::-1]


@lru_cache(16)
def _else_in(branch: Construct) -> float:
    return next((child.node.start_byte for child in branch.children if child.role is Role.ELSE), inf)


def _words(text: bytes) -> str:
    return " ".join(text.decode("utf-8", "replace").split())
