"""A function's statements as a tree, and the jumps that leave a statement. Built on demand."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum

from tree_sitter import Node

from quality_gate.syntax.grammars.selectors import ancestors_of
from quality_gate.syntax.model import Construct, ParsedFile, ParsedFunction
from quality_gate.syntax.roles import Role

_NO_STATEMENTS = (Role.COMMENT, Role.DOCSTRING, Role.LAYOUT)


@dataclass(slots=True, eq=False)
class Statement:
    node: Node
    first_line: int
    last_line: int
    block: Block
    """The one that it stands in."""
    construct: Construct | None = None
    """The branch, loop or `try` that it is, if it is one."""
    blocks: list[Block] = field(default_factory=list)
    """Its branches, its body, and the bodies of the callbacks in it."""


@dataclass(slots=True, eq=False)
class Block:
    """Statements that follow each other. A body without braces is a block of one."""

    node: Node
    """The parent of its statements."""
    construct: Construct
    """The innermost branch, loop, case, callback or function around it."""
    parent: Statement | None
    statements: list[Statement] = field(default_factory=list)


class Jump(Enum):
    RETURN = "return"
    BREAK = "break"
    CONTINUE = "continue"
    THROW = "throw"
    YIELD = "yield"
    AWAIT = "await"
    DEFER = "defer"
    GOTO = "goto"
    """Also a `break` or `continue` with a label, wherever the label is."""


def blocks_of(parsed: ParsedFile, function: ParsedFunction) -> list[Block]:
    """Every block of the function, each before those in it. The first is its body, unless that is an expression."""
    grammar = parsed.grammar
    is_statement, is_block = grammar.nodes("statement").match, grammar.nodes("block").match
    is_label = grammar.nodes("no_statement").match
    constructs = {construct.node.id: construct for construct in function.constructs}
    apart = {inner.node.id for inner in function.nested}
    blocks: list[Block] = []
    latest: dict[int, Block] = {}
    pending: list[tuple[Node, list[Node], Construct, Statement | None]]
    pending = [(function.node, [], function.construct, None)]
    while pending:
        node, path, around, statement = pending.pop()
        if node.is_extra or grammar.role_of(node, path) in _NO_STATEMENTS:
            continue
        if is_statement(node, path) and not (is_label(node, path) or _is_only_braces(parsed, node, path)):
            if parsed.end_of(node) == node.start_byte:
                continue
            block = latest.get(path[-1].id)
            if block is None or not (is_block(path[-1]) or _follows(parsed, block.statements[-1].node, node)):
                block = latest[path[-1].id] = Block(path[-1], around, statement)
                blocks.append(block)
                if statement:
                    statement.blocks.append(block)
            statement = Statement(node, *parsed.lines_of(node), block)
            block.statements.append(statement)
        if construct := constructs.get(node.id):
            around = construct
            if statement and not statement.construct and statement.node.start_byte == node.start_byte:
                statement.construct = construct if node.end_byte >= statement.node.end_byte - 1 else None
        if node.id not in apart and (children := node.named_children):
            inner_path = [*path[-2:], node]
            pending += [(child, inner_path, around, statement) for child in reversed(children)]
    return blocks


def _follows(parsed: ParsedFile, before: Node, node: Node) -> bool:
    """An `else` between two children of a node parts them."""
    return not parsed.code[before.end_byte : node.start_byte].strip(b"; \t\n")


def _is_only_braces(parsed: ParsedFile, node: Node, path: list[Node]) -> bool:
    """The block that is a branch's body is no statement. One that stands among other statements is."""
    is_block = parsed.grammar.nodes("block").match
    return is_block(node) and (not is_block(path[-1]) or node.byte_range == _inner_range(path[-1]))


def _inner_range(block: Node) -> tuple[int, int] | None:
    children = [child for child in block.named_children if not child.is_extra]
    return children[0].byte_range if len(children) == 1 else None


def statements_of(parsed: ParsedFile, function: ParsedFunction) -> list[Statement]:
    """At every depth, in the order in which they begin."""
    found = [statement for block in blocks_of(parsed, function) for statement in block.statements]
    return sorted(found, key=lambda statement: (statement.node.start_byte, -statement.node.end_byte))


def jumps_out_of(parsed: ParsedFile, top: Node) -> Iterator[tuple[Jump, Node]]:
    """Not those that a loop, switch or function inside the node takes. A throw is listed even if it is caught."""
    grammar = parsed.grammar
    selectors = [(jump, grammar.nodes(jump.value).match) for jump in Jump]
    taken_by = {
        Role.LOOP: {Jump.BREAK, Jump.CONTINUE},
        Role.SWITCH: {Jump.BREAK} if grammar.description.get("break_ends_switch", True) else set(),
        Role.FUNCTION: set(Jump),
        Role.LAMBDA: set(Jump) - ({Jump.RETURN} if grammar.description.get("return_leaves_lambda") else set()),
    }
    pending: list[tuple[Node, list[Node], frozenset[Jump]]] = [(top, ancestors_of(top), frozenset())]
    while pending:
        node, path, taken = pending.pop()
        role = grammar.role_of(node, path)
        jump = Jump.GOTO if role is Role.GOTO else next((jump for jump, match in selectors if match(node, path)), None)
        if jump and jump not in taken:
            yield jump, node
        inner_path, inner_taken = [*path[-2:], node], taken | taken_by[role] if role in taken_by else taken
        for child in reversed(node.children):
            # A `break` in the `else` of Python's loop belongs to the loop around it.
            is_after = role is Role.LOOP and child == node.child_by_field_name("alternative")
            pending.append((child, inner_path, taken if is_after else inner_taken))
