"""Finds where a function calls itself."""

import re
from collections import Counter
from collections.abc import Iterator

from tree_sitter import Node

from quality_gate.syntax.grammars.selectors import follow
from quality_gate.syntax.model import Construct, ParsedFile, ParsedFunction
from quality_gate.syntax.roles import Role

_RECEIVER = re.compile(rb"(?:([\w$]+)\s*)?(?:\??\.|->|::)\s*\Z")
_OPENS_CALL = re.compile(rb"\s*\(")
_SELVES = (b"self", b"this", b"cls", b"Self", b"$this", b"static")
_LONGEST_RECEIVER = 40


def add_recursion(parsed: ParsedFile) -> None:
    """One of several overloads may be calling another, so none of them counts as recursive."""
    uses = Counter((function.container, function.bare_name) for function in parsed.functions)
    methods = {method for owner in parsed.classes for method in owner.methods}
    for function in parsed.functions:
        if uses[function.container, function.bare_name] > 1:
            continue
        if call := next(_own_calls(parsed, function, function in methods), None):
            first = function.construct.first_token
            function.constructs.append(Construct(Role.RECURSION, call, function.construct, first, first, cognitive=1))


def _own_calls(parsed: ParsedFile, function: ParsedFunction, is_method: bool) -> Iterator[Node]:
    if function.name_node is None:
        return
    name, code, position = function.bare_name.encode(), parsed.code, function.name_node.end_byte
    while name and (start := code.find(name, position, function.end_byte)) >= 0:
        position = start + len(name)
        if not _OPENS_CALL.match(code, position):
            continue
        node = function.node.descendant_for_byte_range(start, position)
        if node and node.byte_range == (start, position) and _means_itself(parsed, function, start, is_method):
            yield node


def _means_itself(parsed: ParsedFile, function: ParsedFunction, start: int, is_method: bool) -> bool:
    if any(inner.name_node and inner.name_node.start_byte == start for inner in function.nested):
        return False
    before = parsed.code[max(start - _LONGEST_RECEIVER, 0) : start]
    path = parsed.grammar.table("receiver_names").get(function.node.type)
    own_receiver = follow(function.node, path) if path else None
    if receiver := _RECEIVER.search(before):
        is_own = receiver[1] in _SELVES or (own_receiver is not None and receiver[1] == own_receiver.text)
        return is_own and not before[: receiver.start()].endswith((b".", b">"))
    if before.rstrip().endswith(b"new"):
        return False
    return not (is_method or path) or bool(parsed.grammar.description.get("methods_need_no_receiver"))
