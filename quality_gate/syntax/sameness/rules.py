"""The `[same_code]` table of a grammar's file. Without one, every token counts and only white space is layout."""

import re
from functools import cache

from quality_gate.syntax.grammars.loading import Grammar
from quality_gate.syntax.grammars.selectors import Selectors, compile_selector

_ERROR = 2**16 - 1


class LayoutRules:
    def __init__(self, grammar: Grammar) -> None:
        table = grammar.description.get("same_code", {})

        self.watched = {_ERROR}
        """The kinds of node that any rule is about. All others simply count."""

        def watch(notations: list[str]) -> Selectors:
            self.watched.update(compile_selector(grammar.language, notation).target.kind for notation in notations)
            return Selectors(grammar.language, notations)

        def selectors(key: str) -> Selectors:
            return watch(table.get(key, []))

        roles = grammar.description["roles"]
        watch(["','", "'('", "')'", *roles["comment"], *roles["string"], *grammar.description["nodes"]["block"]])

        self.optional = selectors("optional")
        """Nodes and tokens that mean nothing."""
        self.required = selectors("required")
        """The exceptions to `optional`, `transparent`, `tuples` and trailing commas."""
        brackets = grammar.description["nodes"]["brackets"][0]
        redundant = [f"{parent} > {brackets}" for parent in table.get("redundant_brackets_in", ())]
        self.transparent = watch([*redundant, *table.get("transparent", ())])
        """Nodes that mean what they hold, with or without round brackets. Grammars get some operators' precedence
        wrong, so the places are listed one by one."""
        self.tuples = selectors("tuples")
        """Several ways to write one thing, with or without round brackets."""
        self.read_as: dict[str, str] = table.get("read_as", {})
        """Kinds of node that the grammar has two names for."""
        watch(list(self.read_as))
        self.lone_comma = selectors("lone_comma_counts_in")
        self.verbatim = selectors("verbatim")
        """Nodes that count byte for byte, besides strings."""
        self.templates = selectors("templates")
        """Strings whose interpolations are code like any other."""
        self.joined_strings = selectors("joined_strings")
        self.leading_separators = selectors("leading_separators")
        """Tokens that mean nothing as the first of their node."""
        self.markup = selectors("markup")
        self.markup_text = selectors("markup_text")
        self.aligned = Selectors(grammar.language, table.get("aligned", ()))
        """Where the language has these, only they may begin a line outside brackets, in their parent's column."""
        self.is_aligned = "aligned" in table
        self.has_unbroken_nodes = "no_break_before" in table
        self.spellings = [(name, watch(notations)) for name, notations in reversed(table.get("spellings", {}).items())]
        """Literals that have several spellings, each with a function of `spellings.py`. The last listed wins."""
        self.no_break_before = Selectors(grammar.language, table.get("no_break_before", ()))
        """Nodes that a line break would cut off from what they belong to, unless it follows a comma or an opener."""
        self.line_breaks_count: bool = table.get("line_breaks_count", False)
        self.indents_count: bool = table.get("indents_count", False)
        self.spacing = [re.compile(pattern.encode()) for pattern in table.get("spacing", ())]
        """White space that the tree may not show. It counts where each matches, and what its group holds."""
        self.sections = Selectors(grammar.language, table.get("sections", ()))
        """Labels that set the visibility of the methods after them."""
        self.has_sections = "sections" in table
        self.scope_labels = Selectors(grammar.language, table.get("scope_labels", ()))
        """Statements that put the rest of the file in a namespace."""
        self.exported_names = re.compile(table["exported_names"]) if "exported_names" in table else None
        self.line_ends_count_with = re.compile(rb"\A#!|" + table.get("line_ends_count_with", "(?!)").encode())
        """In a file that has this, so does a byte order mark."""
        self.mark_counts_with = re.compile(table.get("mark_counts_with", "(?!)").encode())
        """In a file that has this, a byte order mark counts though line ends do not."""
        self.margin_comments = re.compile(table.get("margin_comments", "(?!)").encode())
        """Those that mean something else when they are indented."""
        self.obeyed_comments = re.compile(table.get("obeyed_comments", "(?!)").encode())
        self.all_comments_count_with = re.compile(table.get("all_comments_count_with", "(?!)").encode())


rules_of = cache(LayoutRules)
