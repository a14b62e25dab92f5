"""Reads a commit message: whether it tells of a fix, and what it refers to."""

import re
from typing import NamedTuple

RULES_VERSION = 1


class Reading(NamedTuple):
    fix: str
    refactoring: bool
    reformat: bool
    title: str
    issues: tuple[str, ...]
    doubtful_issues: tuple[str, ...]
    blames: tuple[str, ...]
    picked_from: str


class Classifier:
    def __init__(self, fix_patterns: tuple[str, ...] = (), not_fix_patterns: tuple[str, ...] = ()) -> None:
        self._fix_patterns = [re.compile(pattern, re.I) for pattern in fix_patterns]
        self._not_fix_patterns = [re.compile(pattern, re.I) for pattern in not_fix_patterns]

    def read(self, message: str) -> Reading:
        text = message[:8000].strip()
        title, _, body = text.partition("\n")
        if title.startswith("Merge pull request"):
            title = body.strip().partition("\n")[0]
        lower = text.lower()
        said = re.search(r"\b(?:fix(?:e[sd])?|bugs?|crash|regression|revert)\b", title.lower())
        fix = f"says '{said[0]}'" if said and "typo" not in lower else ""
        if any(pattern.search(text) for pattern in self._fix_patterns):
            fix = "matches a configured pattern"
        if any(pattern.search(text) for pattern in self._not_fix_patterns):
            fix = ""
        picked = re.search(r"cherry picked from commit ([0-9a-f]{7,64})", lower)
        return Reading(
            fix,
            "refactor" in title.lower(),
            "reformat" in title.lower(),
            title.strip(),
            tuple(re.findall(r"#(\d{1,9})\b", text)),
            (),
            tuple(re.findall(r"(?:fixes:|this reverts commit) ([0-9a-f]{7,64})\b", lower)),
            picked[1] if picked else "",
        )
