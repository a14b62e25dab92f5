"""Finds the issues and the commits that a commit message names."""

import re
from itertools import filterfalse

from quality_gate.collectors.fixes.fix_words import word_set

_NUMBER = r"0{0,9}([1-9]\d{0,8})(?!\w|[.-]\d)"
# Each pattern starts with a literal, which lets the regex engine skip through a long message.
_HASH_SIGN = re.compile(rf"#(?<![&#]#)(?<!pull request #)(?<!\bpr #)(?<!\bpr#){_NUMBER}")
_OTHER_REPOSITORY = re.compile(r"[\w.-]/[\w.-]{1,60}\Z")
_NAMED = re.compile(
    r"\b(?:(?:bug|issue|ticket|bugzilla|bz|gh|defect)(?: ?id)?[ :=-]{0,3}"
    r"|issues/|work_items/|tickets?/|show_bug\.cgi\?id="
    rf"|(?:fixes|closes|resolves):? (?=\d{{2,9}}(?:[.,;)]|$))){_NUMBER}",
    re.M,
)
_ADDRESS = re.compile(r"\.\w+/(?:[\w.-]+/)+?(\w[\w.-]*)/(?:-/)?\Z")
_NAMING_WORDS = word_set("ticket tickets gh defect fixes closes resolves")
_KEY_END = re.compile(r"-(?<=[A-Z0-9_]{2}-)([1-9]\d{0,8})(?![^\W_]|\.\d)")
_KEY_START = re.compile(r"(?<![A-Za-z0-9_])[A-Z][A-Z0-9_]{1,19}\Z")
_NOT_PROJECTS = word_set("AES BZ BUG CVE CWE GH GPL HTTP ISO ISSUE JSR PEP RFC SHA TLS UCS UTF X86")
_BARE_NUMBER = re.compile(r"(?<![\w#.,:!+=-])[1-9]\d{1,8}(?![\w%]|[.,:/]\w|-\d)")

_HEX_ONLY = bytes(ord("x") if chr(code) in "0123456789abcdef" else 32 for code in range(256))
_HEX_RUN = re.compile(b"xxxxxxx+")
_MOST_HASHES = 30
_COMMIT = r"[\s:(\[`]{1,4}(?:(?:the )?(?:commit|revision|rev)[\s:`]{1,4})?(?:\S{1,100}(?:/commit/|@))?\Z"
_FAULT = r"(?:bug|regression|issue|problem|error|crash|leak|breakage|mistake|failure|fault|race|bustage)s?"
_DECLARED = re.compile(rf"(?:^[ \t]{{0,8}}fixes:|(?<!we )\breverts?(?: of)?){_COMMIT}", re.M)
_ACCUSED = re.compile(
    rf"\b(?:(?:broken?|regressed|regression|breakage|fallout)[\s-](?:in|by|from|since|with)|caused\sby"
    rf"|{_FAULT}\b(?!\s(?:handl|messag|code|report|test))[^.]{{0,50}}\b(?:introduced|added|brought)(?:\sin)?\s(?:in|by|with)){_COMMIT}"
)
_GUILTY = re.compile(
    rf"`?(?:\s\([^\0]{{0,120}}?\))?,?\s(?:\w{{1,20}}ly\s)?(?:broke\b|(?:introduced|caused)\s(?:\w{{1,20}}\s){{0,3}}{_FAULT}\b)"
)
_ACCUSING_WORDS = word_set(
    "fixes revert reverts broke broken regressed regression breakage fallout caused introduced added brought"
)
TRIGGERS = _NAMING_WORDS | _ACCUSING_WORDS
_PICKED = re.compile(r"cherry.picked from(?: commit)?\s+([0-9a-f]{7,64})\b")


def issues_in(text: str, lower: str, words: frozenset[str], heading: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The sure references and the doubtful ones. Bare numbers are taken from `heading` alone."""
    sure, doubtful = _after_hash_signs(lower) if "#" in lower else ([], [])
    sure += _named(lower, words)
    for found in _KEY_END.finditer(text):
        project = _KEY_START.search(text, max(found.start() - 20, 0), found.start())
        if project and project[0] not in _NOT_PROJECTS:
            sure.append(project[0] + found[0])
    doubtful += _BARE_NUMBER.findall(heading)
    if not sure and not doubtful:
        return (), ()
    issues = dict.fromkeys(sure)
    return tuple(issues), tuple(filterfalse(issues.__contains__, dict.fromkeys(doubtful)))


def _named(lower: str, words: frozenset[str]) -> list[str]:
    """The pattern is slow, so it runs only where it could match."""
    possible = (
        "bug" in lower
        or "issue" in lower
        or "work_items/" in lower
        or "bz" in lower
        or not _NAMING_WORDS.isdisjoint(words)
    )
    return [_with_repository(lower, found) for found in _NAMED.finditer(lower)] if possible else []


def _with_repository(lower: str, found: re.Match[str]) -> str:
    """An issue's address gives `name#12`, since it may be another repository's."""
    address = found[0].startswith(("issues/", "work_items/")) and _ADDRESS.search(
        lower, max(found.start() - 200, 0), found.start()
    )
    return f"{address[1]}#{found[1]}" if address else found[1]


def _after_hash_signs(lower: str) -> tuple[list[str], list[str]]:
    """owner/name#12 is doubtful, since it may be another repository's issue."""
    sure: list[str] = []
    doubtful: list[str] = []
    for found in _HASH_SIGN.finditer(lower):
        start = found.start()
        elsewhere = lower[start - 1 : start].isalnum() and _OTHER_REPOSITORY.search(lower, max(start - 62, 0), start)
        (doubtful if elsewhere else sure).append(found[1])
    return sure, doubtful


def blamed_commits(lower: str, words: frozenset[str]) -> tuple[str, ...]:
    if _ACCUSING_WORDS.isdisjoint(words):
        return ()
    runs = list(_HEX_RUN.finditer(lower.encode("ascii", "replace").translate(_HEX_ONLY)))
    return tuple(dict.fromkeys(lower[slice(*run.span())] for run in runs[:_MOST_HASHES] if _blames(lower, *run.span())))


def _blames(lower: str, start: int, end: int) -> bool:
    if end - start > 64 or lower[end : end + 1].isalnum() or lower[start - 1 : start].isalnum():
        return False
    before = max(start - 160, 0)
    if _DECLARED.search(lower, before, start):
        return True
    # In prose, only a mix of letters and digits is surely a hash.
    if lower[start:end].isdigit() or lower[start:end].isalpha():
        return False
    return bool(_ACCUSED.search(lower, before, start) or _GUILTY.match(lower, end))


def cherry_pick_source(lower: str) -> str:
    """git appends a line at each pick, so the first one names the original."""
    found = _PICKED.search(lower) if "cherry" in lower else None
    return found[1] if found else ""
