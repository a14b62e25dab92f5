"""Confirms fixes with the issues that their messages cite (the second step of Kamei et al.)."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from quality_gate.collectors.fixes.fix_words import word_set
from quality_gate.collectors.fixes.reading import Reading
from quality_gate.collectors.fixes.tracker_dates import DateCell, TimeSpan, read_dates
from quality_gate.collectors.fixes.tracker_exports import ExportedIssue, Fields, read_export
from quality_gate.decoding import without_accents
from quality_gate.errors import UserError

_WORD = re.compile(r"[^\W_]+")
_EMOJI_NAME = re.compile(r"(?<![\w:]):\w{1,30}:")
_BUG_WORDS = word_set("bug bugs bugfix defect")
_DOUBTS = word_set("not no non area component report tracker")
_PREFIXES = word_set("type kind category issue is c t i")
# These must be the whole of a type or a label, less its prefix. Their words are joined.
_BUGS = word_set("regression crash incident vulnerability falsepositive falsenegative")
_OTHERS = word_set(
    """enhancement feature feat newfeature featurerequest improvement story userstory epic task chore wish proposal
    suggestion question documentation docs refactor refactoring cleanup maintenance techdebt technicaldebt test
    dependencyupgrade notabug notbug"""
)
_BUG_SEVERITIES = word_set("blocker critical major normal minor trivial")
_REJECTIONS = word_set(
    "notplanned invalid wontfix wontdo notabug notaproblem worksforme worksasdesigned cannotreproduce"
)


class CitedIssue(NamedTuple):
    """The issue that decides whether a commit is a fix."""

    issue: str
    is_fix: bool
    opened: int | None
    """The latest moment at which the issue can have been opened, in Unix time."""


class Issue(NamedTuple):
    id: str
    is_bug: bool | None
    """None if the tracker does not say."""
    assignees: frozenset[str]
    opened: TimeSpan | None


class Tracker:
    """The issues of all the exports that were given."""

    def __init__(self, issues: Iterable[Issue], home: str | None = None) -> None:
        """`home` is the repository's name on its host, if that is known."""
        self._home = home and home.lower()
        self._issues = {issue.id: issue for issue in issues}
        self._by_number: dict[str, list[Issue]] = {}
        for issue in self._issues.values():
            self._by_number.setdefault(issue.id.rpartition("-")[2], []).append(issue)

    def __len__(self) -> int:
        return len(self._issues)

    @property
    def tells_types(self) -> bool:
        return any(issue.is_bug is not None for issue in self._issues.values())

    @property
    def example(self) -> str:
        """An issue's id, as a message would cite it."""
        first = next(iter(self._issues))
        return f"#{first}" if first.isdecimal() else first

    def judge(self, reading: Reading, author_name: str, author_email: str, commit_time: int) -> CitedIssue | None:
        """A bug outranks other work, which outranks an issue of unknown type. Among equals, the oldest counts."""
        linked = [
            issue
            for issue in self._cited(reading, author_name, author_email)
            if not issue.opened or issue.opened.earliest <= commit_time
        ]
        if not linked:
            return None
        issue = min(linked, key=_precedence)
        is_fix = bool(reading.fix) if issue.is_bug is None else issue.is_bug
        return CitedIssue(issue.id, is_fix, issue.opened.latest if issue.opened else None)

    def _cited(self, reading: Reading, name: str, email: str) -> Iterator[Issue]:
        doubtful = list(reading.doubtful_issues)
        for repository, _, key in (cited.rpartition("#") for cited in reading.issues):
            # Where issues have keys, #123 is no surer than a bare number.
            if key in self._issues and (self._home is None or repository in ("", self._home)):
                yield self._issues[key]
            else:
                doubtful.append(key)
        for number in doubtful:
            for issue in self._by_number.get(number, ()):
                if not issue.assignees.isdisjoint(_identities(name, email)):
                    yield issue


def read_tracker(paths: Sequence[Path], home: str | None = None) -> Tracker:
    """Where exports overlap, the later one counts."""
    issues: dict[str, Issue] = {}
    for path in paths:
        records = read_export(path)
        if not records:
            raise UserError(f"{path} holds no issues. Export closed issues too (with gh: --state all).")
        for record, opened in zip(records, _opening_dates(records), strict=True):
            _check_same_issue(record, opened, issues.get(record.id))
            issues[record.id] = Issue(record.id, _is_bug(record.fields), _assignees(record.fields), opened)
    return Tracker(issues.values(), home)


def _precedence(issue: Issue) -> tuple[int, float]:
    return (True, False, None).index(issue.is_bug), issue.opened.latest if issue.opened else float("inf")


def _opening_dates(records: list[ExportedIssue]) -> list[TimeSpan | None]:
    in_utc = any("opened_utc" in record.fields for record in records)
    field = "opened_utc" if in_utc else "opened"
    return read_dates([DateCell(record.place, record.fields.get(field, [""])[0]) for record in records], in_utc)


def _check_same_issue(record: ExportedIssue, opened: TimeSpan | None, other: Issue | None) -> None:
    before = other.opened if other else None
    if opened and before and (opened.earliest > before.latest or opened.latest < before.earliest):
        raise UserError(
            f"{record.place}: issue {record.id} comes twice, with different opening dates. "
            "Export the issues of one project only."
        )


def _words(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text)
    return _WORD.findall(_EMOJI_NAME.sub(" ", text).casefold().replace("'", "").replace("\u2019", ""))


@lru_cache(maxsize=4096)
def _names_a_bug(name: str) -> bool | None:
    """Reads one type or label: Bug, kind/bug, type::feature, C-enhancement."""
    words = _words(name)
    core = "".join(word for word in words if word not in _PREFIXES)
    if core in _BUGS or (_DOUBTS.isdisjoint(words) and not _BUG_WORDS.isdisjoint(words)) or core == "bugreport":
        return True
    return False if core in _OTHERS else None


def _is_bug(fields: Fields) -> bool | None:
    verdict = _declared_bug(fields)
    rejected = any("".join(_words(value)) in _REJECTIONS for value in fields.get("resolution", ()))
    # A report that was turned down confirms nothing.
    return None if verdict and rejected else verdict


def _declared_bug(fields: Fields) -> bool | None:
    for field in ("type", "labels", "severity"):
        verdicts = {_names_a_bug(name) for value in fields.get(field, ()) for name in value.split(",")} - {None}
        if verdicts:
            return True in verdicts
    # A Bugzilla without types marks all that is no bug with the severity "enhancement".
    severe = any(value.lower() in _BUG_SEVERITIES for value in fields.get("severity", ()))
    return True if severe and "type" not in fields else None


def _assignees(fields: Fields) -> frozenset[str]:
    names = fields.get("assignees", []) + fields.get("usernames", [])
    # GitLab, known by these fields, joins several people with commas. Elsewhere a comma follows a surname.
    if "usernames" in fields or "opened_utc" in fields:
        names = [name for value in names for name in value.split(",")]
    return frozenset(map(_identity, names)) - {""}


@lru_cache(maxsize=4096)
def _identity(name: str) -> str:
    """An address, or a name without its case, accents, marks and order of words."""
    if "@" in name.strip()[1:]:
        return name.strip().casefold()
    return " ".join(sorted(_words(without_accents(name))))


def _identities(name: str, email: str) -> list[str]:
    mailbox, _, host = email.partition("@")
    if host.startswith("users.noreply."):
        mailbox = re.sub(r"^\d+[+-]", "", mailbox)
    return [_identity(name), _identity(email), _identity(mailbox)]
