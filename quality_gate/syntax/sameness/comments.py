"""Tells the comments that a tool may obey from prose.

No list of tools is ever complete, so most patterns describe how directives are written, and doubt counts as obeyed.
"""

import re

_FOR_PEOPLE = r"(?i:todo|fixme|xxx|hack|note|nb|bug|see|https?|e\.g|i\.e|example|warning|caution|important)"
_DOC_TAGS = (
    r"(?:param|returns?|throws|exception|see|since|author|version|example|brief|note|remarks|link|code|apiNote"
    r"|implNote|implSpec|description|todo)\b(?!\s*\{)"
)
_SWITCHES = (
    r"(?:disabled?|enabled?|ignored?|suppress\w*|skip|off|on|restore|allow|expect\w*|excl\w*|nocheck|keep|begin|end)"
)
_AT_THE_START = (
    rf"@(?!{_DOC_TAGS})[\w\\]",  # @ts-ignore, @IsGranted(...), @type {T}
    r"[+$%!#:\[]\w|[>#@] \w+[ =]|-\*-|<(?:reference|amd-|auto-?generated|editor-fold)|%%",  # +build, :nocov:
    rf"(?!{_FOR_PEOPLE}\b)(?:[a-z][\w.-]*+|[A-Z][A-Z\d_.-]++|[A-Z]\w*[A-Z-][\w-]*+)(?: ?:|=|\[|\([\w-]+\):)",  # type:
    rf"[\w.]++(?:[-_][\w.]++)*?[-_]{_SWITCHES}\b",  # eslint-disable
    rf"(?:[a-z][\w.-]*+|[A-Z]\w*[A-Z][\w-]*+) {_SWITCHES}(?: (?:next|if|else|file|start|stop|once|all)\b|\W*$)",
    r"[A-Z][A-Z\d]*(?:[_-][A-Z\d]+)+\b|_+[A-Z]+_+",  # LCOV_EXCL_LINE
    r"(?i:(?:unordered )?output:|deprecated:|(?:intentional\w* )?fall(?:s|ing)?[ -]?thr(?:ough|u)\b|no ?break\b)",
    r"(?:eslint|globals?|exported|jshint|jslint|lint|pragma|spotless|cppcheck|codeql|lgtm|coverity|tslint)\b",
    r"(?:NOTREACHED|ARGSUSED|VARARGS|SUPPRESS|IWYU|ReSharper|Stryker|SPDX|ktlint|svelte-|sourcery)",
    r"(?:Translators:|TRANSLATORS|(?:import|want) [\"`]|: |\*?INDENT-|(?i:html|css|sql|graphql|glsl)$|\S+\.h\w*>)",
    r"[a-z]++(?:(?:-[a-z]++)++|[A-Z]\w*+\([\w-]*\))$",  # pyre-strict, removeIf(production)
    r"(?:ifn?def|if !?[A-Z_]+$|endif\b)",
)
_ANYWHERE = (
    r"(?i:\bno-?(?:qa|sec|lint\w*|sonar|pmd|cov\w*|inspection|semgrep|check\w*|doc|test|commit)\b|quality[-_]gate|skipcq)",
    r"(?:#|//) ?[a-z][\w-]*: ?\S|coding[:=]|\bvim?:|@(?:generated|deprecated|flow|jsx|license|preserve|internal)",
    r"(?i:do not edit|\bgenerated (?:by|code|file)|auto-?generated)|\\u+00(?:0[aAdD]|2[aAfF])|\?\?/|\\$",
    # Line separators end a comment in some languages, and marks of direction make code look like one.
    "[\x85\u2028\u2029\u202a-\u202e\u2066-\u2069]",
)
_OBEYED = re.compile("|".join((*(f"^(?:{pattern})" for pattern in _AT_THE_START), *_ANYWHERE)))
_MARKERS = re.compile(r"^\s*(?:/[/*]+|#|\*+|=begin)?\s*|\s*\*+/\s*$")
_UNSPACED = re.compile(r"#!|/\*!|# ///|//(?:export|extern|line|sys\w*|(?!TODO|FIXME|NOTE|XXX)[A-Z_]{4,}) |///\w+/|<!--")


def obeyed_part(comment: bytes, known_from: int | None = None) -> bytes:
    """Its words from the first line on that a tool may obey. Empty for prose.

    `known_from` is a line, from 0, that is known to be obeyed.
    """
    text = comment.decode("utf-8", "replace")
    lines = [_MARKERS.sub("", line[:1000]) + line[1000:] for line in text.split("\n")]
    known_from = 0 if _UNSPACED.match(text) else known_from
    first = next((index for index, line in enumerate(lines) if index == known_from or _OBEYED.search(line)), None)
    if first is None:
        return b""
    # Go obeys `//go:build`, and not `// go:build`.
    marker = text[:3] if text.startswith(("//", "/**")) else text[:2] if text.startswith(("#!", "/*")) else "#"
    return "\n".join((marker, *(line.rstrip(" \t") for line in lines[first:]))).encode()
