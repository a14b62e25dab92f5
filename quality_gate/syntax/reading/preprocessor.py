"""Takes the directives out of C, C++, C# and Swift, so that the grammar sees code whose brackets match.

Every branch of an `#if` is kept where that leaves well-formed code; otherwise the first is. `#if 0` is a comment.
"""

import re
from dataclasses import dataclass, field

from quality_gate.syntax.limits import MAX_NESTING, TooDeepError
from quality_gate.syntax.text import ByteRange

_COMMENT = rb"/\*.*?(?:\*/|\Z)|//(?:[^\n\\]++|\\.)*+"
_QUOTED = rb""""(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]|\\.[^'\n]{0,8})'"""
_RAW = rb'"(?<=R")(?P<tag>[^\s()\\"]{0,16})\(.*?(?:\)(?P=tag)"|\Z)'
_LONG_STRING = rb'//[^\n]*|"(?P<quotes>""++).*?(?:"(?P=quotes)|\Z)'
_VERBATIM = rb'@\$?"(?:[^"]++|"")*+"'
_DIRECTIVE = rb"(?:\A|\n)[ \t]*+(?P<directive>#[ \t]*+(?P<word>%b)(?P<rest>(?:[^\n\\/\"]++|\\.|%b|%b|[/\"])*+))"
_ANY_DIRECTIVE = _DIRECTIVE % (rb"\w*+", _COMMENT, _QUOTED)
_LEXEMES = {
    "c": (_COMMENT, _RAW, _QUOTED, _ANY_DIRECTIVE),
    "csharp": (_LONG_STRING, _VERBATIM, _COMMENT, _QUOTED, _ANY_DIRECTIVE),
    "swift": (_LONG_STRING, _COMMENT, _QUOTED, _DIRECTIVE % (rb"(?:if|elseif|else|endif)\b", _COMMENT, _QUOTED)),
}
_COMMENT_OR_QUOTED = rb"(?s)%b|%b" % (_COMMENT, _QUOTED)
_BRACE_MACRO = rb"\s+(\w+)\s+([{}])\s*"


@dataclass
class Preprocessed:
    hidden: list[ByteRange] = field(default_factory=list)
    """Directives without their comments, and the branches that are not read."""
    dead: list[ByteRange] = field(default_factory=list)
    """The branches that no build has."""
    unread_comments: list[ByteRange] = field(default_factory=list)
    """The comments in branches that are not read."""
    conditions: list[tuple[int, tuple[str, ...]]] = field(default_factory=list)
    """From each of these bytes on, code stands under those directives."""
    brace_macros: dict[bytes, bytes] = field(default_factory=dict)


@dataclass
class _IfBranch:
    start: int
    conditions: tuple[str, ...] = ()
    dead: bool = False
    earlier: _IfBranch | None = None
    """The branch of the same `#if` that is kept whatever the others hold."""
    comments: list[ByteRange] = field(default_factory=list)
    braces: int = 0
    parentheses: int = 0
    has_block: bool = False
    first: bytes = b""
    last: bytes = b";"
    """Its first and last characters of code."""

    def add(self, code: bytes) -> None:
        self.braces += code.count(b"{") - code.count(b"}")
        self.parentheses += code.count(b"(") - code.count(b")")
        self.has_block = self.has_block or b"{" in code
        self.first = self.first or code.lstrip()[:1]
        self.last = code.rstrip()[-1:] or self.last

    def absorb(self, inner: _IfBranch) -> None:
        self.comments += inner.comments
        self.braces += inner.braces
        self.parentheses += inner.parentheses
        self.has_block = self.has_block or inner.has_block
        self.first = self.first or inner.first
        self.last = inner.last

    def clashes(self, statements_need_an_end: bool) -> bool:
        """Whether it is another way to write what the earlier branch opens, closes or begins."""
        if self.earlier is None:
            return False
        if self.braces or self.parentheses or self.first == b"}":
            return True
        return statements_need_an_end and not (self.has_block or self.earlier.last in b";}")


class _Preprocessor:
    def __init__(self, dialect: str) -> None:
        self.dialect = dialect
        self.result = Preprocessed()
        self.branches = [_IfBranch(0)]

    def directive(self, match: re.Match[bytes]) -> None:
        start, end = match.span("directive")
        word, rest = match["word"], self._hide_all_but_comments(match)
        if word.startswith((b"if", b"el", b"endif")):
            line = " ".join(f"#{word.decode()}{rest.decode('utf-8', 'replace')}".replace("\\\n", " ").split())
            self._switch_branch(word, line, word in (b"if", b"elif") and rest.strip() in _NEVER, start, end)
            self.result.conditions.append((end, self.branches[-1].conditions))
        elif word == b"define" and (macro := re.fullmatch(_BRACE_MACRO, rest)):
            self.result.brace_macros[macro[1]] = macro[2]

    def _hide_all_but_comments(self, match: re.Match[bytes]) -> bytes:
        """Returns the code after the directive's word."""
        position, end = match.span("directive")
        parts = []
        if b"/" in match["rest"]:
            for part in re.compile(_COMMENT_OR_QUOTED).finditer(match.string, position, end):
                if part[0].startswith(b"/"):
                    parts.append((position, part.start()))
                    position = part.end()
        parts.append((position, end))
        self.result.hidden += parts
        return b" ".join(match.string[max(first, match.end("word")) : last] for first, last in parts)

    def _switch_branch(self, word: bytes, line: str, dead: bool, start: int, end: int) -> None:
        if word.startswith(b"if"):
            if len(self.branches) > MAX_NESTING:
                raise TooDeepError
            self.branches.append(_IfBranch(end, (*self.branches[-1].conditions, line), dead))
        elif len(self.branches) > 1:
            closed = self.branches.pop()
            kept = self._close(closed, start)
            if word != b"endif":
                self.branches.append(_IfBranch(end, (*closed.conditions, line), dead, kept))

    def _close(self, branch: _IfBranch, end: int) -> _IfBranch | None:
        if not (branch.dead or branch.clashes(statements_need_an_end=self.dialect != "swift")):
            self.branches[-1].absorb(branch)
            return branch.earlier or branch
        self.result.hidden.append((branch.start, end))
        self.result.unread_comments += branch.comments
        if branch.dead:
            self.result.dead.append((branch.start, end))
        return branch.earlier


_NEVER = (b"0", b"(0)", b"false")


def preprocess(text: bytes, dialect: str) -> Preprocessed:
    state, position = _Preprocessor(dialect), 0
    if b"#" not in text:
        return state.result
    for match in re.finditer(b"|".join(_LEXEMES[dialect]), text, re.S):
        if len(state.branches) > 1:
            state.branches[-1].add(text[position : match.start()])
            if match[0].startswith(b"/"):
                state.branches[-1].comments.append(match.span())
        position = match.end()
        if match.lastgroup == "directive":
            state.directive(match)
    return state.result
