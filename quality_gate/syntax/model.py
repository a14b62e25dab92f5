"""What one parse says of a file. Lines start at 1, with both ends included; bytes index `ParsedFile.data`."""

from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate

from tree_sitter import Node

from quality_gate.syntax.grammars.loading import Grammar
from quality_gate.syntax.roles import Role
from quality_gate.syntax.text import ByteRange, with_blanks


@dataclass(slots=True, eq=False, repr=False)
class Construct:
    """A node that has a role: a function, a class, a branch, a loop, an operator that decides."""

    role: Role
    node: Node
    parent: Construct | None
    first_token: int
    """How many tokens of the file come before it."""
    end_token: int
    children: list[Construct] = field(default_factory=list)
    depth: int = 0
    """How many levels of its function are around it."""
    cognitive: int = 0
    """What it adds to its function's cognitive complexity, without what it holds."""
    operation: Node | None = None
    """For a boolean operator, the node that also holds its two sides."""


@dataclass(slots=True, eq=False, repr=False)
class Definition:
    """What functions and classes have in common."""

    name: str
    """Qualified with dots, and unique in its file: a second one of the same name is `name#2`."""
    bare_name: str
    container: str
    """The qualified name of the class, namespace or function around it."""
    construct: Construct
    start_byte: int
    """With its decorators, annotations and modifiers."""
    end_byte: int
    first_line: int
    last_line: int
    name_node: Node | None = None
    conditions: tuple[str, ...] = ()
    """The `#if` lines that it stands under, outermost first. An `#else` follows its `#if`."""

    @property
    def node(self) -> Node:
        return self.construct.node


@dataclass(slots=True, eq=False, repr=False)
class ParsedClass(Definition):
    methods: list[ParsedFunction] = field(default_factory=list)


@dataclass(slots=True, eq=False, repr=False)
class ParsedFunction(Definition):
    parameters: list[Node] = field(default_factory=list)
    parent: ParsedFunction | None = None
    """The function around it, or the file's `outside`."""
    nested: list[ParsedFunction] = field(default_factory=list)
    """The functions directly in it, which are measured apart from it."""
    constructs: list[Construct] = field(default_factory=list)
    """Its own branches, loops and callbacks, in the order in which they begin."""


@dataclass(eq=False)
class ParsedFile:
    grammar: Grammar
    data: bytes
    """The text as UTF-8. Slice this and not `Node.text`: the grammar may have been shown a respelled copy."""
    root: Node
    code: bytes
    """`data` with spaces in place of comments and docstrings."""
    comments: list[ByteRange]
    docstrings: list[ByteRange]
    layout: list[ByteRange]
    """The tokens that formatters add and remove, besides punctuation."""
    unparsed: list[ByteRange] = field(default_factory=list)
    """Text that the tree does not show as it is written: markup, directives, or syntax that the grammar lacks."""
    is_component: bool = False
    functions: list[ParsedFunction] = field(default_factory=list)
    """In the order in which they begin."""
    classes: list[ParsedClass] = field(default_factory=list)
    outside: ParsedFunction = field(init=False)
    """The code outside every function."""
    fault: str | None = None
    """Says where a syntax error hides code. Errors that hide none are only in the tree."""

    @cached_property
    def line_starts(self) -> list[int]:
        return list(accumulate((len(line) + 1 for line in self.data.split(b"\n")), initial=0))

    @cached_property
    def code_lines(self) -> bytes:
        """A byte for each line: 1 where it holds code."""
        return bytes(map(bool, map(bytes.strip, self.code.removesuffix(b"\n").split(b"\n")))) if self.code else b""

    @cached_property
    def unformatted(self) -> bytes:
        """`code` with spaces in place of `layout` too."""
        return with_blanks(self.code, self.layout)

    def line_at(self, byte: int) -> int:
        return bisect_right(self.line_starts, byte)

    def end_of(self, node: Node) -> int:
        """The byte after its last token. Grammars let some nodes take in the comments and line ends after them."""
        start, end = node.byte_range
        if end > start and self.code[end - 1] in b" \t\n":
            before = bisect_right(self.docstrings, (end, 0))
            return max(start + len(self.code[start:end].rstrip()), self.docstrings[before - 1][1] if before else 0)
        return end

    def lines_of(self, node: Node) -> tuple[int, int]:
        return self.line_at(node.start_byte), self.line_at(max(self.end_of(node) - 1, node.start_byte))

    def text_of(self, node: Node) -> str:
        return self.data[node.start_byte : node.end_byte].decode("utf-8", "replace")

    def function_at(self, line: int) -> ParsedFunction:
        """The innermost one, or `outside`."""
        around = [function for function in self.functions if function.first_line <= line <= function.last_line]
        return around[-1] if around else self.outside

    def function_named(self, name: str | None) -> ParsedFunction | None:
        """None is the name of `outside`."""
        return next((function for function in self.functions if function.name == name), None) if name else self.outside
