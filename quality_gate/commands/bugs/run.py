"""Lists fixes with the commits that introduced their bugs. No code is measured for it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from quality_gate.collectors.history.commits.fixes import Fix, code_changes, messages_tell
from quality_gate.collectors.history.commits.timeline import DAY, History
from quality_gate.collectors.history.commits.version import PastVersion
from quality_gate.collectors.history.szz.introducers import Repairs, link_repairs
from quality_gate.collectors.history.szz.links import Culprits, cached_links
from quality_gate.collectors.history.szz.single_commit_history import load_below, read_subject
from quality_gate.errors import UserError
from quality_gate.git.repository import Repository
from quality_gate.paths import is_within
from quality_gate.project import Project, product_test
from quality_gate.ranking.commit_notes import commit_note, day_of
from quality_gate.ranking.notices import HISTORY_NOTICES, tracker_notices
from quality_gate.ranking.snapshot import read_past
from quality_gate.results import SCHEMA_VERSION
from quality_gate.results.bugs import Bugs, LinkedFix, Span

FEW_FIXES = (
    "Few commit messages tell of a fix, so most fixes are likely missing here. "
    "Set `fixes.patterns` to your team's words, or pass --issues."
)
NO_CODE = "This commit changes no code in a supported language, so there are no lines to trace."


@dataclass(frozen=True)
class BugsOptions:
    path: Path | None = None
    rev: str | None = None
    commit: str | None = None
    blame_only: bool = False
    issues: Sequence[Path] = ()


@dataclass
class _Findings:
    history: History
    fixes: dict[int, Fix]
    repairs: Repairs
    links: Mapping[int, Culprits]
    notices: list[str]


def run_bugs(options: BugsOptions) -> Bugs:
    with Project(options.path, on_disk=options.commit is not None, issues=options.issues) as project:
        return bugs_in(project, options)


def bugs_in(project: Project, options: BugsOptions) -> Bugs:
    found = _every_fix(project, options) if options.commit is None else _one_fix(project, options)
    history = found.history
    fixes = [_describe(history, n, fix, found.repairs[n], found.links[n]) for n, fix in reversed(found.fixes.items())]
    damage = [HISTORY_NOTICES[history.state]] if history.state in ("shallow", "partial") else []
    return Bugs(
        schema_version=SCHEMA_VERSION,
        repository=project.repository.name,
        commit=history.commits[-1].id,
        history="complete" if history.state == "none" else history.state,
        blame_only=options.blame_only,
        notices=damage + found.notices,
        unlinked=sum(not fix["introduced_by"] for fix in fixes),
        fixes=sorted(fixes, key=lambda fix: fix["date"], reverse=True),
    )


def _every_fix(project: Project, options: BugsOptions) -> _Findings:
    past = read_past(project, project.commit(options.rev))
    history, is_product, fixes = past.history, past.is_product, past.fixes
    notices = [] if messages_tell(history, fixes) else [FEW_FIXES]
    notices += tracker_notices(past)
    inside = project.repository.relative(options.path) if options.path else ""
    is_inside = partial(is_within, folder=inside)
    if inside and not any(map(is_inside, history.versions.paths)):
        raise UserError(f"No commit has anything under '{inside}'. Check the path, or commit it.")
    there_now = {history.versions[number].file for path, number in history.current.items() if is_inside(path)}
    repairs = {
        number: versions
        for number in fixes
        if (versions := code_changes(history, number, is_product))
        if any(version.file in there_now or is_inside(version.path) for version in versions)
    }
    links = cached_links(history, fixes, repairs, project.histories, blame_only=options.blame_only)
    return _Findings(history, {number: fixes[number] for number in repairs}, repairs, links, notices)


def _one_fix(project: Project, options: BugsOptions) -> _Findings:
    id = project.commit(options.commit)
    # As in the full listing, the tip says what is product code and which commits to look through.
    tree = project.objects.tree(project.head or id if options.rev is None else project.commit(options.rev)).files
    subject = read_subject(project.histories, id, product_test(project.selection(tree)))
    named = [] if options.blame_only else _ancestors(project.repository, id, subject.reading.blames)
    history, versions = load_below(project.histories, subject, named, tree)
    number, commit = len(history.commits) - 1, history.commits[-1]
    link = project.tracker.judge(commit.reading, *commit.identity, commit.landed) if project.tracker else None
    issue, opened = (link.issue, link.opened) if link and link.is_fix else (None, None)
    fixes = {number: Fix("was named with --commit", commit.reading.title, number, issue, opened)}
    repairs = {number: versions}
    [bug] = link_repairs(history, fixes, repairs, project.objects, blame_only=options.blame_only)
    notices = [NO_CODE] if subject.parents and not versions and not bug.introduced_by else []
    if options.path and (inside := project.repository.relative(options.path)):
        notices.append(f"The whole commit was traced, not only what it changed in '{inside}'.")
    return _Findings(history, fixes, repairs, {number: Culprits(bug.introduced_by, bug.basis)}, notices)


def _ancestors(repository: Repository, commit: str, starts: Sequence[str]) -> list[str]:
    found = filter(None, map(repository.find_commit, starts))
    return [id for id in found if id != commit and repository.merge_base(id, commit) == id]


def _describe(history: History, number: int, fix: Fix, versions: Sequence[PastVersion], link: Culprits) -> LinkedFix:
    introductions = [commit_note(history, guilty) for guilty in link.introduced_by]
    note = commit_note(history, number, fix.title)
    return LinkedFix(
        commit=note["commit"],
        date=note["date"],
        title=note["title"],
        reason=fix.reason,
        issue=fix.issue,
        group=history.commits[fix.group].id,
        files=sorted(version.path for version in versions),
        introduced_by=[introduction["commit"] for introduction in introductions],
        introductions=introductions,
        basis=link.basis,
        span=_span(history, number, link.introduced_by) if introductions else None,
    )


def _span(history: History, fix: int, guilty: Sequence[int]) -> Span:
    start, end = min(history.commits[number].written for number in guilty), history.commits[fix].written
    # After a rebase, a commit can be dated before its ancestor.
    return Span(introduced=day_of(start), fixed=day_of(end), days=max(end // DAY - start // DAY, 0))
