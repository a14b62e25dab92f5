"""Reads a commit message: whether it tells of a fix, and what it refers to."""

import re
from typing import NamedTuple

from quality_gate.collectors.fixes import fix_rules, references
from quality_gate.collectors.fixes import fix_words as vocabulary
from quality_gate.collectors.fixes.fix_rules import NO_WORDS, Words, words_of
from quality_gate.collectors.fixes.reading import Reading
from quality_gate.errors import UserError

# Of a longer message, the start and the end are read, since trailers come last.
LONGEST_MESSAGE = 6000
LONGEST_TITLE = 300

_MERGE = re.compile(
    r"Merge pull request #\d+ from (?:[^\s/]+/)?(?P<github>\S+)"
    r"|Merge pull request #\d+ in \S+ from (?P<stash>\S+)|Merged in (?P<bitbucket>\S+) \(pull request #\d+\)"
    r"|Merge \"(?P<gerrit>.+)\"(?: into \S+)?$|Merged PR \d+: (?P<azure>.+)"
    r"|Merge (?:(?:remote[- ])?(?:tracking )?branch(?:es)?|tag|commit) '?(?P<branch>[^' ]+)"
    r"|Auto merge of #\d+ - [^\s:]+:(?P<homu>[^\s,]+)|Merge (?P<bors>#\d+)$|Merge (?P<other>\S+) into \S+$"
)
_SQUASHED = re.compile(r"\([#!]\d+\)$")
_SQUASH_LIST = re.compile(r"^(?:\* |Squashed commit of the following|Conflicts:|# Conflicts:)", re.M)
_TAGS = r"(?:\[[^\]]{1,40}\][ :-]{0,3}|[a-z]{2,20}-\d{1,9}[ .:,-]{1,3}|[-*] ){0,4}"
_HEAD = re.compile(
    rf"{_TAGS}(?:(?P<type>[\w./-]{{1,40}})(?:\((?P<scope>[^)]{{0,60}})\))?!?: (?:[\w./-]{{1,40}}: ){{0,3}})?"
)
_REVERT = re.compile(r"revert(?:s|ed|ing)? ")
_EMOJI = {emoji: kind for kind, emojis in vocabulary.EMOJI_TYPES.items() for emoji in emojis}
_EMOJI_START = re.compile(r"(:\w{1,30}:|[^\w\x00-\x7f])[^\w\[:]{0,8}")
_RELEASE = re.compile(
    r"(?:[\d.-]{10},? )?(?:(?:release|version|bump version to|prepare)d? )?v?\d+\.\d+[\w.-]*(?: \(.*)?$"
)
_REFORMATTING = vocabulary.LAYOUT | vocabulary.LAYOUT_FILLERS


class _Title(NamedTuple):
    lower: str
    words: Words
    kind: str
    """The conventional type, what an emoji stands for, or the area of `area: subject`."""
    subject: str
    verb: str


class Classifier:
    def __init__(self, fix_patterns: tuple[str, ...] = (), not_fix_patterns: tuple[str, ...] = ()) -> None:
        self._overrides = [(_compile(pattern), "") for pattern in not_fix_patterns]
        self._overrides += [(_compile(pattern), "matches a configured pattern") for pattern in fix_patterns]

    def read(self, message: str) -> Reading:
        text = _bounded(message)
        headline, body, branch = _parts(text)
        title, lower = _parse_title(headline.lower()), text.lower()
        body_words = words_of(body.lower()) if body else NO_WORDS
        whole = not branch and text.startswith(headline) and text.endswith(body or headline)
        known = title.words.known | body_words.known if whole else words_of(lower).known
        blames = references.blamed_commits(lower, known)
        # A commit that is blamed in a squashed list is most often another commit of that list.
        blamed = bool(blames) and blames[0] in f"{headline} {body}".lower()
        fix = _reason(title, body_words, branch, blamed)
        return Reading(
            self._overruled(text, fix),
            _is_refactoring(title),
            _is_reformat(title),
            headline or _first_line(text)[0],
            *references.issues_in(text, lower, known, f"{headline} {branch}"),
            blames,
            references.cherry_pick_source(lower),
        )

    def _overruled(self, text: str, fix: str) -> str:
        for pattern, reason in self._overrides:
            if pattern.search(text):
                return reason
        return fix


def _compile(pattern: str) -> re.Pattern[str]:
    try:
        return re.compile(pattern, re.IGNORECASE | re.MULTILINE)
    except (re.error, OverflowError, RecursionError) as error:
        raise UserError(
            f"The pattern {pattern!r} is not a regular expression: {error}. Mend it in [tool.quality-gate.fixes]."
        ) from None


def _bounded(message: str) -> str:
    if len(message) > LONGEST_MESSAGE:
        # Whole words only: half a hash or half a number would name something else.
        start, end = message[: LONGEST_MESSAGE - 1000], message[-1000:]
        message = (start.rpartition(" ")[0] or start) + "\n" + end.partition("\n")[2]
    return message.replace("\r\n", "\n").strip()


def _parts(text: str) -> tuple[str, str, str]:
    """The title, the body that describes the whole change, and the branch that was merged."""
    title, body = _first_line(text)
    branch = ""
    merge = _MERGE.match(title) if title.startswith(("Merge", "Auto merge")) else None
    if merge:
        title, body, branch = _merge_parts(merge.lastgroup or "", merge[merge.lastgroup or 0], body)
    if body and (merge or _SQUASHED.search(title)) and (listed := _SQUASH_LIST.search(body)):
        body = body[: listed.start()]
    return title, body, branch


def _merge_parts(host: str, named: str, body: str) -> tuple[str, str, str]:
    if host in ("gerrit", "azure"):
        return named, body, ""
    # git's own merges have no title. GitLab's look like them, but for their last line.
    if body.startswith(("* commit '", "See merge")) or (
        host in ("branch", "other") and "See merge request" not in body
    ):
        return "", "", named
    title, body = _first_line(body)
    return title.partition(": ")[2].partition(" r=")[0] if host == "bors" else title, body, named


def _first_line(text: str) -> tuple[str, str]:
    line = text.partition("\n")[0][:LONGEST_TITLE]
    return line.rstrip(), text[len(line) :].lstrip()


def _parse_title(lower: str) -> _Title:
    kind = ""
    if not lower[:1].isalnum() and (emoji := _EMOJI_START.match(lower)):
        kind, lower = _EMOJI.get(emoji[1], ""), lower[emoji.end() :]
    words = words_of(lower)
    subject = words.plain[1:]
    if (head := _HEAD.match(lower)) and head.end():
        kind = kind or head["type"] or ""
        subject = words_of(lower[head.end() :]).plain[1:]
    if _RELEASE.match(lower):
        kind = "release"
    return _Title(lower, words, kind, subject, subject.partition(" ")[0])


def _reason(title: _Title, body: Words, branch: str, blamed: bool) -> str:
    if title.kind in vocabulary.CONVENTIONAL_FIXES and vocabulary.PLAINLY_COSMETIC.isdisjoint(title.words.known):
        return "is marked as a fix"
    if title.kind in vocabulary.CONVENTIONAL_OTHERS or fix_rules.is_cosmetic(title.lower, title.words):
        return ""
    if title.kind == "revert" or _REVERT.match(title.subject):
        # Reverting a revert puts the change back.
        return "" if title.subject.startswith(("revert revert ", "revert reapply ")) else "reverts a commit"
    if blamed and title.verb != "reapply":
        return "names the commit at fault"
    return _reason_in_words(title, body, branch)


def _reason_in_words(title: _Title, body: Words, branch: str) -> str:
    aim = fix_rules.aim_of(title.kind, title.subject)
    return (
        fix_rules.title_reason(title.words, title.subject, aim)
        or (_branch_reason(branch) if aim == fix_rules.OPEN else "")
        or fix_rules.body_reason(title.words, body, aim)
    )


def _branch_reason(branch: str) -> str:
    if not branch:
        return ""
    name = words_of(branch.lower().replace("_", " "))
    mends = not vocabulary.FIXES.isdisjoint(name.known) or "bug" in name.known
    return "merges a branch named as a fix" if mends and not fix_rules.is_cosmetic("", name) else ""


def _is_refactoring(title: _Title) -> bool:
    return (
        title.kind == "refactor"
        or title.verb in vocabulary.REFACTORING_VERBS
        or not vocabulary.REFACTORINGS.isdisjoint(title.words.known)
    )


def _is_reformat(title: _Title) -> bool:
    """Strict, because a reformat's lines are credited to earlier commits."""
    if vocabulary.LAYOUT.isdisjoint(title.words.known):
        return False
    words = [word for word in title.subject.split() if not word.lstrip("#v")[:1].isdigit()]
    if title.verb.startswith(("reformat", "reindent", "blacken")) or _runs_a_formatter(title):
        return "and" not in words
    # "Fix format" may be about a date.
    if title.subject.endswith("format ") and title.verb in vocabulary.FIXES:
        return "code" in words
    return _REFORMATTING.issuperset(words) and not vocabulary.LAYOUT.isdisjoint(words)


def _runs_a_formatter(title: _Title) -> bool:
    named = not vocabulary.FORMATTERS.isdisjoint(title.words.known) or "clang format" in title.subject
    return named and title.verb in vocabulary.FORMATTING_VERBS
