"""Gives lizard C, C++ and C# without preprocessor lines, and with brackets that match across `#if` branches."""

import re
from dataclasses import dataclass, field

_COMMENT = r"/\*.*?(?:\*/|\Z)|//(?:[^\n\\]++|\\.)*+"
_QUOTED = r""""(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]|\\.[^'\n]{0,8})'"""
_RAW = r'"(?<=R")(?P<tag>[^\s()\\"]{0,16})\(.*?(?:\)(?P=tag)"|\Z)'
_SHARP = r'//[^\n]*|"(?P<quotes>""++).*?(?:"(?P=quotes)|\Z)|@\$?"(?:[^"]++|"")*+"'
_DIRECTIVE = rf"\n[ \t]*+#[ \t]*+(?P<word>\w*+)(?P<rest>(?:[^\n\\/\"]++|\\.|{_COMMENT}|{_QUOTED}|[/\"])*+)"
_LEXEMES = {
    "c": re.compile(f"{_COMMENT}|{_RAW}|{_QUOTED}|{_DIRECTIVE}", re.S),
    "csharp": re.compile(f"{_SHARP}|{_COMMENT}|{_QUOTED}|{_DIRECTIVE}", re.S),
}
_COMMENT_OR_QUOTED = re.compile(f"{_COMMENT}|{_QUOTED}", re.S)
_BRACE_MACRO = re.compile(r"\s+(\w+)\s+([{}])\s*")


@dataclass
class _Branch:
    first: int
    """The index of its first piece of text."""
    dead: bool = False
    braces: int = 0
    parentheses: int = 0
    has_block: bool = False
    last: str = ";"
    """Its last character of code."""
    earlier: "_Branch | None" = None
    """The branch of the same `#if` that is kept whatever the others hold."""

    def add(self, code: str) -> None:
        self.braces += code.count("{") - code.count("}")
        self.parentheses += code.count("(") - code.count(")")
        self.has_block = self.has_block or "{" in code
        self.last = code.rstrip()[-1:] or self.last

    def absorb(self, inner: "_Branch") -> None:
        self.braces += inner.braces
        self.parentheses += inner.parentheses
        self.has_block = self.has_block or inner.has_block
        self.last = inner.last

    def clashes(self) -> bool:
        """Whether it is another way to write what the earlier branch opens, closes or begins."""
        if self.earlier is None:
            return False
        return bool(self.braces or self.parentheses) or not (self.has_block or self.earlier.last in ";}")


@dataclass
class Preprocessed:
    text: str = ""
    """On the same lines as the source."""
    hidden_code: list[int] = field(default_factory=list)
    """The lines of code that were taken out."""


class _Preprocessor:
    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.hidden: list[tuple[int, str]] = []
        self.branches = [_Branch(0)]
        self.brace_macros: dict[str, str] = {}

    def code(self, text: str) -> None:
        self.pieces.append(text)
        if len(self.branches) > 1:
            self.branches[-1].add(text)

    def directive(self, match: re.Match[str]) -> None:
        word, rest = match["word"], _without_comments(match["rest"])
        if word.startswith(("el", "endif")) and len(self.branches) > 1:
            kept = self.close_branch()
            if word != "endif":
                self.branches.append(_Branch(len(self.pieces) + 1, _is_never(word, rest), earlier=kept))
        elif word.startswith("if"):
            self.branches.append(_Branch(len(self.pieces) + 1, _is_never(word, rest)))
        elif word == "define" and (macro := _BRACE_MACRO.fullmatch(rest)):
            self.brace_macros[macro[1]] = macro[2]
        self.hidden.append((len(self.pieces), "\n#" + rest))
        self.pieces.append("\n" * match[0].count("\n"))

    def close_branch(self) -> _Branch | None:
        branch = self.branches.pop()
        if not (branch.dead or branch.clashes()):
            self.branches[-1].absorb(branch)
            return branch.earlier or branch
        while branch.dead and self.hidden and self.hidden[-1][0] >= branch.first:
            self.hidden.pop()
        for index in range(branch.first, len(self.pieces)):
            if not branch.dead:
                self.hidden.append((index, _without_comments(self.pieces[index])))
            self.pieces[index] = "\n" * self.pieces[index].count("\n")
        return branch.earlier

    def result(self) -> Preprocessed:
        starts = [0]
        for piece in self.pieces:
            starts.append(starts[-1] + piece.count("\n"))
        lines = [
            starts[index] + offset
            for index, code in self.hidden
            for offset, line in enumerate(code.split("\n"))
            if line.strip()
        ]
        text = "".join(self.pieces)[1:]
        if self.brace_macros:
            text = re.sub(r"\w+", lambda word: self.brace_macros.get(word[0], word[0]), text)
        return Preprocessed(text, lines)


def preprocess(text: str, language: str) -> Preprocessed:
    """Every branch is kept where that leaves well-formed code; otherwise the first. `#if 0` is a comment."""
    text = "\n" + text
    state, position = _Preprocessor(), 0
    for match in _LEXEMES.get(language, _LEXEMES["c"]).finditer(text):
        is_directive = match.lastgroup == "rest"
        if is_directive or len(state.branches) > 1:
            state.code(text[position : match.start()])
            position = match.end()
            if is_directive:
                state.directive(match)
            else:
                state.pieces.append(match[0])
    state.code(text[position:])
    return state.result()


def _is_never(word: str, condition: str) -> bool:
    return word in ("if", "elif") and condition.strip() in ("0", "(0)", "false")


def _without_comments(code: str) -> str:
    if "/" not in code:
        return code
    return _COMMENT_OR_QUOTED.sub(lambda part: "\n" * part[0].count("\n") if part[0][0] == "/" else part[0], code)
