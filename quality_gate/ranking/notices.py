"""What a reader must know before trusting a result."""

from quality_gate.languages import language_of
from quality_gate.paths import some_files
from quality_gate.project import Project
lazy from quality_gate.collectors.history.commits.fixes import messages_tell
lazy from quality_gate.collectors.history.commits.timeline import YEAR, History
lazy from quality_gate.ranking.commit_notes import day_of
lazy from quality_gate.ranking.snapshot import Past, Snapshot

YEARS_OF_THE_LONGEST_PAUSE = 10
HISTORY_NOTICES = {
    "shallow": "This is a shallow clone, so older history is unknown and only what is here was used. "
    "Run `git fetch --unshallow`; in GitHub Actions, set `fetch-depth: 0`.",
    "partial": "This clone lacks the content of some past commits, so some line history is unknown. "
    "Clone again without `--filter` to get all of it.",
    "none": "This branch has no commits yet, and only committed code is analysed. Commit, or name a commit with --rev.",
}


def history_notices(snapshot: Past) -> list[str]:
    history = snapshot.history
    notices = [HISTORY_NOTICES[history.state]] if history.state in HISTORY_NOTICES else []
    if history.columns.counted.any() and not messages_tell(history, snapshot.fixes):
        notices.append(
            "Too few commit messages tell of a fix, so past fixes were left out of the scores. "
            "Set `fixes.patterns` to your team's words, or give `report` a tracker's export with --issues."
        )
    return notices + tracker_notices(snapshot) + _clock_notices(history)


def tracker_notices(past: Past) -> list[str]:
    """An export that can confirm no fix leaves the result as it would be without one."""
    if (tracker := past.tracker) is None:
        return []
    if not any(tracker.judge(commit.reading, *commit.identity, commit.landed) for commit in past.history.commits):
        return [
            f"No commit cites an issue of the export, such as {tracker.example}, so fixes were read from messages "
            "alone. Check that the export is of this project, and that it holds closed issues."
        ]
    if not tracker.tells_types:
        return [
            "No issue of the export has a known type or label, such as Bug or Feature, so fixes were read from "
            "messages alone. Export the type or the labels too, in English."
        ]
    return []


def _clock_notices(history: History) -> list[str]:
    """Every age is counted from the last commit's date, so a wrong clock there spoils them all."""
    earlier = sorted(history.commits[number].landed for number in history.graph.mainline[-4:-1])
    if not earlier or -YEAR <= history.now - (usual := earlier[len(earlier) // 2]) <= YEARS_OF_THE_LONGEST_PAUSE * YEAR:
        return []
    return [
        f"The last commit is dated {day_of(history.now)}, but those before it about {day_of(usual)}. "
        "What counts as recent depends on that date; if it is wrong, use --rev with an earlier commit."
    ]


def code_notices(snapshot: Snapshot) -> list[str]:
    notices = []
    if snapshot.failed:
        notices.append(f"{some_files(snapshot.failed)} could not be analysed, and so cannot count as clean.")
    if partial := [file.path for file in snapshot.files if file.measurement.status == "partial"]:
        notices.append(f"{some_files(partial)} could be analysed only in part, and may be worse than shown.")
    if snapshot.commit and not snapshot.files:
        notices.append("No product code was found. Tests, examples and docs are left out unless `include` names them.")
    return notices


def uncommitted_notices(project: Project, commit: str | None) -> list[str]:
    if commit is None or commit != project.head:
        return []
    edited = list(filter(language_of, project.repository.uncommitted_paths()))
    return [f"Uncommitted edits are not included: {some_files(edited)}."] if edited else []
