"""Finds the functions that call themselves, directly or by way of others in their file."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from tree_sitter import Node

from quality_gate.syntax.grammars.selectors import follow
from quality_gate.syntax.model import Construct, ParsedFile, ParsedFunction
from quality_gate.syntax.reading.cycles import cycles_in
from quality_gate.syntax.roles import Role

# These two are for reversed text, in which a search can skip to the next bracket and read back from there.
_CALL = re.compile(rb"\([ \t]*+([\w$\x80-\xff]++)")
_RECEIVER = re.compile(rb"\s*+(?:(?P<new>wen\b)|(?:\.\??|>-|::)\s*+(?P<receiver>[\w$]*+(?:\.|>-)?))")
_SELVES = (b"self", b"this", b"cls", b"Self", b"$this", b"static")


def add_recursion(parsed: ParsedFile) -> None:
    finder = _CallFinder(parsed)
    calls = defaultdict[ParsedFunction, dict[ParsedFunction, Node]](dict)
    for function in parsed.functions:
        for callee, name in finder.calls_by(function):
            calls[function].setdefault(callee, name)
    for cycle in cycles_in(calls):
        for function in cycle:
            name = next(name for callee, name in calls[function].items() if callee in cycle)
            first = function.construct.first_token
            function.constructs.append(Construct(Role.RECURSION, name, function.construct, first, first, cognitive=1))


class _CallFinder:
    """Overloads are left out, since only their types would tell which of them is called."""

    def __init__(self, parsed: ParsedFile) -> None:
        self.parsed, self.backwards = parsed, parsed.code[::-1]
        uses = Counter((function.container, function.bare_name) for function in parsed.functions)
        self.callees = {
            (function.container, function.bare_name.encode()[::-1]): function
            for function in parsed.functions
            if function.name_node and uses[function.container, function.bare_name] == 1
        }
        self.names = {name for _, name in self.callees}
        self.methods = {method for owner in parsed.classes for method in owner.methods}

    def calls_by(self, function: ParsedFunction) -> Iterator[tuple[ParsedFunction, Node]]:
        """Each function of the file that its own code calls, with the name in the call."""
        size = len(self.backwards)
        starts = [function.name_node.end_byte if function.name_node else function.start_byte]
        starts += (inner.end_byte for inner in function.nested)
        ends = [*(inner.start_byte for inner in function.nested), function.end_byte]
        for start, end in zip(starts, ends, strict=True):
            for call in _CALL.finditer(self.backwards, size - end, size - start):
                if call[1] in self.names and (callee := self._callee(function, call)):
                    span = (size - call.end(1), size - call.start(1))
                    name = function.node.descendant_for_byte_range(*span)
                    if name and name.byte_range == span:
                        yield callee, name

    def _callee(self, caller: ParsedFunction, call: re.Match[bytes]) -> ParsedFunction | None:
        before = _RECEIVER.match(self.backwards, call.end())
        if before is None:
            return self._in_scope(caller, call[1])
        if before["new"] or before["receiver"][::-1] not in (*_SELVES, self._receiver_of(caller)):
            return None
        for function in _with_those_around(caller):
            if function in self.methods:
                return self.callees.get((function.container, call[1]))
        return self.callees.get((caller.container, call[1]))

    def _in_scope(self, caller: ParsedFunction, name: bytes) -> ParsedFunction | None:
        for function in _with_those_around(caller):
            for container in (function.name, function.container):
                if (callee := self.callees.get((container, name))) and not self._needs_receiver(callee):
                    return callee
        return None

    def _needs_receiver(self, function: ParsedFunction) -> bool:
        grammar = self.parsed.grammar
        if function.name_node and grammar.nodes("member_name").match(function.name_node):
            return True
        return function in self.methods and not grammar.description.get("methods_need_no_receiver")

    def _receiver_of(self, function: ParsedFunction) -> bytes | None:
        """What a method calls its object, where it chooses that name, as in Go."""
        path = self.parsed.grammar.table("receiver_names").get(function.node.type)
        found = follow(function.node, path) if path else None
        return found.text if found else None


def _with_those_around(function: ParsedFunction | None) -> Iterator[ParsedFunction]:
    while function:
        yield function
        function = function.parent
