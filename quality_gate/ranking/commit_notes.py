"""A commit as results name it."""

import time

from quality_gate.collectors.history.commits.people import without_addresses
from quality_gate.collectors.history.commits.timeline import History
from quality_gate.results.common import CommitNote


def day_of(moment: int) -> str:
    return time.strftime("%Y-%m-%d", time.gmtime(moment))


def commit_note(history: History, number: int, title: str | None = None) -> CommitNote:
    commit = history.commits[number]
    return CommitNote(
        commit=commit.id, date=day_of(commit.written), title=without_addresses(title or commit.reading.title)
    )
