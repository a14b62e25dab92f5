"""Tells the comments that a tool may obey from prose.

No list of tools is ever complete, so most patterns describe how directives are written, and doubt counts as obeyed.
"""

import re

from quality_gate.syntax.model import ParsedFile
from quality_gate.syntax.text import words_in

_FOR_PEOPLE = r"(?i:todo|fixme|xxx|hack|note|nb|bug|see|https?|e\.g|i\.e|example|warning|caution|important)"
_DOC_TAGS = (
    r"(?:param|returns?|throws|exception|see|since|author|version|example|brief|note|remarks|link|code|apiNote"
    r"|implNote|implSpec|description|todo)\b(?!\s*(?:\w+ )?\{(?!@)|\s*\[)"
)
_SWITCHES = (
    r"(?:disabled?|enabled?|ignored?|suppress\w*|skip|off|on|restore|allow|expect\w*|excl\w*|nocheck|keep|begin|end)"
)
_AT_THE_START = (
    r"[+$%!#:\[]\w|[>#@] \w+[ =]|-\*-|<(?:reference|amd-|auto-?generated|editor-fold)|%%",  # +build, :nocov:
    rf"(?!{_FOR_PEOPLE}\b)(?:[a-z][\w.-]*+|[A-Z][A-Z\d_.-]++|[A-Z]\w*[A-Z-][\w-]*+)(?: ?:|=|\[|\([\w-]+\):)",  # type:
    rf"[\w.]++(?:[-_][\w.]++)*?[-_]{_SWITCHES}\b",  # eslint-disable
    rf"(?:[a-z][\w.-]*+|[A-Z]\w*[A-Z][\w-]*+) {_SWITCHES}(?: (?:next|if|else|file|start|stop|once|all)\b|\W*$)",
    r"[A-Z][A-Z\d]*(?:[_-][A-Z\d]+)+\b|_+[A-Z]+_+",  # LCOV_EXCL_LINE
    rf"(?!{_FOR_PEOPLE}\b)[A-Z]{{4,}}(?:\(| [%-]|(?: [A-Z]+){{1,2}}$)",  # CHECKSTYLE OFF, ENUM(a), MAGIC %run
    r"(?i:(?:unordered )?output:|deprecated:|no ?break\b|type: ?ignore)|==/?\w+==|Databricks notebook",
    r"(?:eslint|globals?|exported|jshint|jslint|lint|pragma|spotless|cppcheck|codeql|lgtm|coverity|tslint)\b",
    r"(?:NOTREACHED|ARGSUSED|VARARGS|SUPPRESS|IWYU|ReSharper|Stryker|SPDX|ktlint|svelte-|sourcery)",
    r"(?:Translators:|TRANSLATORS|(?:import|want) [\"`]|: |\*?INDENT-|(?i:html|css|sql|graphql|glsl)$|\S+\.h\w*>)",
    r"[a-z]++(?:(?:-[a-z]++)++|[A-Z]\w*+\([\w-]*\))$",  # pyre-strict, removeIf(production)
    r"(?:ifn?def|if !?[A-Z_]+$|endif\b)",
)
_ANYWHERE = (
    rf"(?<!\S)@(?!{_DOC_TAGS})[\w\\]",  # @ts-ignore, @IsGranted(...), @type {T}
    r"(?i:\bfall(?:s|ing)?[ -]?thr(?:ough|u)\b)|<%",
    r"(?i:\bno-?(?:qa|sec|lint\w*|sonar|pmd|cov\w*|inspection|semgrep|check\w*|doc|test|commit)\b|quality[-_]gate|skipcq)",
    r"(?:#|//) ?[a-z][\w-]*: ?\S|coding[:=]|\bvim?:|@(?:generated|deprecated|flow|jsx|license|preserve|internal)",
    r"(?i:do not edit|\bgenerated (?:by|code|file)|auto-?generated)|\\u+00(?:0[aAdD]|2[aAfF])|\?\?/|\\\s*$",
    # Line separators end a comment in some languages, and marks of direction make code look like one.
    "[\x85\u2028\u2029\u202a-\u202e\u2066-\u2069]",
)
_OBEYED = re.compile("|".join((*(f"^(?:{pattern})" for pattern in _AT_THE_START), *_ANYWHERE)))
_MARKERS = re.compile(r"^\s*(?:/[/*]+|#|\*+|=begin)? ?|\s*\*+/\s*$")
_OPENER = re.compile(r"/[/*]++\s?|#!?|")
_UNSPACED = re.compile(
    r"#!|/\*!|# ///|///\w+/|<!--|/[/*](?:export|extern|line|sys\w*) "
    r"|(?://|#)(?!TODO|FIXME|NOTE|XXX)[A-Z_]{3,} |(?:/[/*]|#)(?:[=~@$]|::?)[\^|]* ?[\w-]"  # #SBATCH, //= require
)
_HEADS_THE_FILE = re.compile(rb"\A#!|coding[:=]|swift-tools-version")
_FOR_A_LINTER = re.compile(rb"(?i)[^\n]*?(?:next-?line|[:-]next)\b")
_FOR_A_COMPILER = re.compile(rb"[^\n]*?(?:@ts-ignore|@ts-expect-error|\$Flow|pyre-(?:ignore|fixme))")
_EMPTY_LINE = re.compile(rb"[ \t]*\n[ \t]*\n")


def obeyed_part(comment: bytes, known_from: int | None = None) -> bytes:
    """Its words from the first line on that a tool may obey. Empty for prose.

    `known_from` is a line, from 0, that is known to be obeyed.
    """
    text = comment.decode("utf-8", "replace")
    lines = [_MARKERS.sub("", line[:1000]) + line[1000:] for line in text.split("\n")]
    known_from = 0 if _UNSPACED.match(text) else known_from
    obeyed = (index for index, line in enumerate(lines) if index == known_from or _OBEYED.search(line.lstrip()))
    if (first := next(obeyed, None)) is None:
        return b""
    # Go obeys `//go:build`, and not `// go:build`.
    marker = _OPENER.findall(text[:8])[0].replace("\n", " ")
    return "\n".join((marker, *(line.rstrip(" \t") for line in lines[first:]))).encode()


def place_of(parsed: ParsedFile, start: int, end: int, is_alone: bool) -> str:
    """Of a comment that is obeyed. One beside code governs every statement that is joined to its line."""
    comment, line = parsed.data[start:end], parsed.line_at(start)
    if line <= 2 and _HEADS_THE_FILE.search(comment):
        return f"line {line}, {'indented' if start > parsed.line_starts[line - 1] else 'at the margin'}"
    if not is_alone:
        return f"beside {_statements_on(parsed, line)} statements"
    return "detached" if _EMPTY_LINE.match(parsed.data, end) else "alone"


def reach_below(parsed: ParsedFile, start: int, end: int) -> str:
    """A mark for the line that a tool is told to pass over. For a compiler, wrapping it brings the errors back."""
    below = parsed.line_at(end) + 1
    if _FOR_A_COMPILER.match(parsed.data, start, end):
        return f"{len(words_in(_code_on(parsed, below)))} words "
    return f"{_statements_on(parsed, below)} statements " if _FOR_A_LINTER.match(parsed.data, start, end) else ""


def _statements_on(parsed: ParsedFile, line: int) -> int:
    return 1 + _code_on(parsed, line).strip(b"; \t\n").count(b";")


def _code_on(parsed: ParsedFile, line: int) -> bytes:
    starts = parsed.line_starts
    return parsed.code[starts[line - 1] : starts[line]] if line < len(starts) else b""
