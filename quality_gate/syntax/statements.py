"""A function's statements as a tree. Built on demand."""

from dataclasses import dataclass, field

from tree_sitter import Node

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

    @property
    def role(self) -> Role | None:
        return self.construct.role if self.construct else None


@dataclass(slots=True, eq=False)
class Block:
    """Statements that follow each other. A body without braces is a block of one."""

    node: Node
    """The parent of its statements."""
    construct: Construct
    """The innermost branch, loop, case, callback or function around it."""
    parent: Statement | None
    statements: list[Statement] = field(default_factory=list)


def blocks_of(parsed: ParsedFile, function: ParsedFunction) -> list[Block]:
    """Every block of the function, each before those in it. The first is its body, unless that is an expression."""
    grammar = parsed.grammar
    is_statement, is_label = grammar.nodes("statement").match, grammar.nodes("no_statement").match
    constructs = {construct.node.id: construct for construct in function.constructs}
    apart = {inner.node.id for inner in function.nested}
    blocks = _Blocks(parsed)
    pending: list[tuple[Node, list[Node], Construct, Statement | None]]
    pending = [(function.node, [], function.construct, None)]
    while pending:
        node, path, around, statement = pending.pop()
        if node.is_extra or grammar.role_of(node, path) in _NO_STATEMENTS:
            continue
        if is_statement(node, path) and not (is_label(node, path) or _is_only_braces(parsed, node, path)):
            if parsed.end_of(node) == node.start_byte:
                continue
            statement = blocks.add_statement(node, path[-1], around, statement)
        if construct := constructs.get(node.id):
            around = construct
            _attach(parsed, construct, statement, path)
        if node.id not in apart and (children := node.named_children):
            inner_path = [*path[-2:], node]
            pending += [(child, inner_path, around, statement) for child in reversed(children)]
    return blocks.found


class _Blocks:
    def __init__(self, parsed: ParsedFile) -> None:
        self.found: list[Block] = []
        self._parsed, self._is_block = parsed, parsed.grammar.nodes("block").match
        self._latest_in: dict[int, Block] = {}

    def add_statement(self, node: Node, parent: Node, around: Construct, outer: Statement | None) -> Statement:
        """To the block that it continues, or else to a new one."""
        block = self._latest_in.get(parent.id)
        if block is None or not (self._is_block(parent) or _follows(self._parsed, block.statements[-1].node, node)):
            block = self._latest_in[parent.id] = Block(parent, around, outer)
            self.found.append(block)
            if outer:
                outer.blocks.append(block)
        block.statements.append(Statement(node, *self._parsed.lines_of(node), block))
        return block.statements[-1]


def _attach(parsed: ParsedFile, construct: Construct, statement: Statement | None, path: list[Node]) -> None:
    """Makes it the statement's construct if it is all of that, but for a label before it and a semicolon after it."""
    if statement is None or statement.construct or construct.node.end_byte < statement.node.end_byte - 1:
        return
    is_labelled = path[-1] == statement.node and parsed.grammar.nodes("label").match(statement.node)
    if is_labelled or statement.node.start_byte == construct.node.start_byte:
        statement.construct = construct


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
