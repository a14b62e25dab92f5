"""CODEOWNERS, as GitHub and as GitLab read it. The two differ in places, patterns and comments."""

import re
from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from quality_gate.config.globs import Globs, unescaped

LARGEST_FILE = 3_000_000
"""GitHub's limit, in bytes."""

_HEADING = re.compile(r"\^?\[([^\]]*)\](?:\[\d*\])?(\s.*|@.*)?")
_ENTRY = re.compile(r"((?:\\.|\S)+)(.*)")
_OWNER = re.compile(r"@@?\w[\w./-]*|[^@\s]+@[^@\s]+\.\w+")
_ESCAPE = re.compile(r"\\(.)")


class Host(Enum):
    GITHUB = (".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS")
    GITLAB = ("CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS")

    @property
    def places(self) -> tuple[str, ...]:
        """The first that exists is used."""
        return self.value


class _OwnerRule(NamedTuple):
    line: int
    section: str
    owners: tuple[str, ...]
    excludes: bool = False


def dialect_of(place: str, text: str, host: Host) -> Host:
    """What only GitLab has, a section or a role, settles it. Else the file's place does, or else the host."""
    lines = [line for line in _lines(text) if not line.startswith("#")]
    if any(_HEADING.fullmatch(line) or " @@" in line for line in lines):
        return Host.GITLAB
    return host if place in host.places else next(other for other in Host if other is not host)


class CodeOwners:
    def __init__(self, text: str, dialect: Host) -> None:
        self.invalid_lines: list[int] = []
        """The host skips these too."""
        self.names: dict[str, str] = {}
        """Each owner in lower case, as both hosts compare them, with its first spelling."""
        entries = [(number, line) for number, line in enumerate(_lines(text), 1) if line and not line.startswith("#")]
        self._rules = Globs(self._gitlab_rules(entries) if dialect is Host.GITLAB else self._github_rules(entries))

    def of(self, path: str) -> tuple[str, ...]:
        """In each section the last match wins, unless any line of that section excludes the path."""
        matches = sorted(self._rules.matching(path))
        excluded = {rule.section for rule in matches if rule.excludes}
        last = {rule.section: rule for rule in matches if rule.section not in excluded}
        return tuple(dict.fromkeys(owner for rule in last.values() for owner in rule.owners))

    def _github_rules(self, entries: list[tuple[int, str]]) -> Iterator[tuple[str, _OwnerRule]]:
        for number, line in entries:
            pattern, rest = _split(line)
            words = rest.partition("#")[0].split()
            unsupported = pattern.startswith(("!", "\\#")) or re.search(r"\[.*\]", _ESCAPE.sub("", pattern))
            if unsupported or not all(map(_OWNER.fullmatch, words)):
                self.invalid_lines.append(number)
                continue
            rule = _OwnerRule(number, "", self._owners(words))
            yield from ((each, rule) for each in _github_globs(unescaped(pattern)))

    def _gitlab_rules(self, entries: list[tuple[int, str]]) -> Iterator[tuple[str, _OwnerRule]]:
        section, defaults = "", self._owners([])
        for number, line in entries:
            if heading := _HEADING.fullmatch(line):
                section, defaults = heading[1].lower(), self._owners((heading[2] or "").partition("#")[0].split())
                continue
            pattern, rest = _split(line)
            # GitLab has no comments at the end of a line: an owner named in one counts.
            owners = self._owners(re.split(r"[\s,#]+", rest)) if rest.strip() else defaults
            rule = _OwnerRule(number, section, owners, excludes=pattern.startswith("!"))
            yield _gitlab_glob(unescaped(pattern.removeprefix("!"))), rule

    def _owners(self, words: list[str]) -> tuple[str, ...]:
        return tuple(self.names.setdefault(word.lower(), word) for word in words if _OWNER.fullmatch(word))


def _lines(text: str) -> list[str]:
    return [line.strip() for line in re.split(r"\r\n?|\n", text)]


def _split(line: str) -> tuple[str, str]:
    entry = _ENTRY.match(line)
    assert entry
    return entry[1], entry[2]


def _github_globs(pattern: str) -> list[str]:
    """As in .gitignore, except that `docs/*` stops at the files directly in `docs`."""
    anchored = pattern if "/" in pattern.removesuffix("/") else f"**/{pattern}"
    if pattern.endswith("/*"):
        return [anchored]
    if pattern.endswith("/**"):
        return [f"{anchored}/*"]
    inside = f"{anchored}/**/*"
    return [inside] if pattern.endswith("/") else [anchored, inside]


def _gitlab_glob(pattern: str) -> str:
    """Only a leading slash anchors it, and only a trailing one takes in a folder. A last `**` is just `*`."""
    anchored = pattern if pattern.startswith("/") else f"**/{pattern}"
    return f"{anchored}**/*" if pattern.endswith("/") else re.sub(r"/\*\*$", "/*", anchored)
