"""Many repositories on one yardstick."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from quality_gate.baseline.file import parse_baseline
from quality_gate.collectors.product.plugins import engine_versions
from quality_gate.commands.portfolio.jobs import read_locally, read_on_cluster
from quality_gate.commands.portfolio.member import Member
from quality_gate.commands.portfolio.scores import Systems, stored_distributions
from quality_gate.errors import UserError
from quality_gate.results import SCHEMA_VERSION
from quality_gate.results.portfolio import Failure, Portfolio, System
from quality_gate.scoring.ecdf import Distribution
from quality_gate.storage.files import LARGEST_ROOT_FILE, read_input

UNKNOWN_HISTORY = {
    "shallow": "This is a shallow clone, so its history is unknown. Run `git fetch --unshallow` in it.",
    "partial": "Some past commits cannot be read, so its history is unknown. Clone it again, without `--filter`.",
}


def run_portfolio(paths: Sequence[Path], scheduler: str | None = None, baseline: Path | None = None) -> Portfolio:
    stored, notices = _read_yardstick(baseline) if baseline else ({}, [])
    given = {path.resolve(): path for path in sorted(paths, reverse=True)}
    places = sorted(given)
    answers = read_locally(places) if scheduler is None else read_on_cluster(places, scheduler)
    read = dict(zip(places, answers, strict=True))
    reasons = {place: answer for place, answer in read.items() if isinstance(answer, str)}
    members = _once_each({place: answer for place, answer in read.items() if isinstance(answer, Member)})
    names = _names([*reasons, *(member.folder for member in members.values())])
    systems = _systems({given[place]: member for place, member in members.items()}, names, stored) if members else []
    if systems and all(system["history"] != "complete" for system in systems):
        notices.append("No repository has its whole history, so they are ranked on their code alone.")
    if len(systems) == 1 and not baseline:
        notices.append("One repository is its own yardstick, so its score says little. Name more, or pass --baseline.")
    return Portfolio(
        schema_version=SCHEMA_VERSION,
        yardstick="baseline" if baseline else "pooled",
        engines=engine_versions(),
        notices=notices,
        files=sum(system["files"] for system in systems),
        sloc=sum(system["sloc"] for system in systems),
        repositories=sorted(systems, key=_worst_first),
        failed=[Failure(name=names[place], path=str(given[place]), reason=why) for place, why in reasons.items()],
    )


def _read_yardstick(file: Path) -> tuple[dict[str, Distribution], list[str]]:
    baseline = parse_baseline(read_input(file, LARGEST_ROOT_FILE), str(file))
    stored, lacking = stored_distributions(baseline)
    if not stored:
        raise UserError(f"{file} holds no metric of the default model. Write one from a repository that uses it.")
    notices = []
    if lacking:
        notices.append(f"The baseline lacks {', '.join(lacking)}. For those, the repositories are their own yardstick.")
    if not baseline.counts_as_today:
        notices.append("The baseline was measured by a release that counts differently, so it compares only roughly.")
    return stored, notices


def _once_each(members: Mapping[Path, Member]) -> dict[Path, Member]:
    """A root, a folder in it and its `.git` are one repository. So are work trees at the same commit."""
    first: dict[tuple[Path, str], Path] = {}
    for place, member in members.items():
        first.setdefault((member.git_folder, member.facts.commit), place)
    return {place: members[place] for place in first.values()}


def _names(folders: Collection[Path]) -> dict[Path, str]:
    """The shortest end of each path that no other has."""
    ends = {folder: _ends(folder) for folder in folders}
    counts = Counter(end for own in ends.values() for end in own)
    return {folder: next((end for end in own if counts[end] == 1), str(folder)) for folder, own in ends.items()}


def _ends(folder: Path) -> list[str]:
    parts = folder.parts[:-1] if folder.name == ".git" else folder.parts
    return ["/".join(parts[-depth:]) for depth in range(1, len(parts))]


def _systems(
    members: Mapping[Path, Member], names: Mapping[Path, str], stored: Mapping[str, Distribution]
) -> list[System]:
    scored = Systems([member.facts for member in members.values()], stored)
    return [
        System(
            name=names[member.folder],
            path=str(path),
            rank=scored.ranks[number],
            quality=scored.quality[number],
            characteristics={name: means[number] for name, means in scored.characteristics.items()},
            files=len(member.facts.paths),
            sloc=scored.sloc[number],
            commits=member.facts.commits,
            commit=member.facts.commit,
            date=member.facts.date,
            history=member.facts.history,
            notices=_notices(path, member),
            worst_files=scored.worst_files(number),
        )
        for number, (path, member) in enumerate(members.items())
    ]


def _notices(path: Path, member: Member) -> list[str]:
    notices = [UNKNOWN_HISTORY[member.facts.history]] if member.facts.history in UNKNOWN_HISTORY else []
    if member.folder in path.resolve().parents:
        notices.append(f"{path} lies inside this repository, and the whole repository was scored.")
    return [*notices, *member.facts.notices]


def _worst_first(system: System) -> tuple[bool, float, str]:
    unranked = system["quality"] is None
    return unranked, (system["characteristics"]["code"] if unranked else system["quality"]) or 0, system["name"]
