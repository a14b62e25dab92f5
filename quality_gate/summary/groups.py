"""Lifts the risk of files up to folders, packages and teams: each has the sum of its files' (Kamei's B3)."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from quality_gate.collectors.groups.workspace import Workspace
from quality_gate.paths import folders_above, is_within
from quality_gate.results.report import FolderResult, PackageResult, TeamResult, Unowned
from quality_gate.summary.teams import UNNAMED, Teams

DIGITS = 9
COST_OF_A_PACKAGE = 100
"""What it costs to turn to another package, in lines, beside the cost of opening each of its files."""


class FileRisk(NamedTuple):
    path: str
    risk: float
    sloc: int


class Total(NamedTuple):
    risk: float
    sloc: int
    files: int

    @property
    def density(self) -> float:
        return _rounded(self.risk / self.sloc) if self.sloc else 0


@dataclass
class Groups:
    files: list[FileRisk]
    """Those that the report shows, riskiest first."""
    folder: str
    folder_metrics: Mapping[str, Mapping[str, float]]
    cost_of_a_file: float

    @cached_property
    def folders(self) -> list[FolderResult]:
        """By risk for each line of code."""
        densities = {path: total.density for path, total in self._folder_totals.items()}
        return [self._folder(path, rank, self._folder_totals[path]) for path, rank in _ranked(densities)]

    def packages(self, workspace: Workspace | None) -> list[PackageResult]:
        """The workspace's, or else the folders, by risk for each line of effort."""
        totals, names = self._folder_totals, {}
        if workspace and workspace.has_packages:
            declared = self._totals(lambda path: [workspace.package_of(path)])
            if len(declared) > 1:
                totals = {package.folder: total for package, total in declared.items()}
                names = {package.folder: package.name for package in declared}
        average = self._worth(_total(self.files)) or 1
        worth = {path: _rounded(self._worth(total) / average) for path, total in totals.items()}
        return [
            PackageResult(**self._folder(path, rank, totals[path]), name=names.get(path), against_average=worth[path])
            for path, rank in _ranked(worth)
        ]

    def teams(self, teams: Teams, named: bool) -> list[TeamResult]:
        """By risk, and then the owners who may be people, by name. A file counts in full for each of its owners."""
        totals = self._totals(lambda path: {teams.shown_name(owner, named) for owner in teams.owners_of(path)})
        people = sorted(totals.keys() & {*teams.may_be_people, UNNAMED}, key=str.lower)
        ranks: dict[str, int | None] = dict(_ranked({n: t.risk for n, t in totals.items() if n not in people}))
        return [
            TeamResult(name=name, rank=rank, risk=total.risk, sloc=total.sloc, density=total.density, files=total.files)
            for name, rank in (ranks | dict.fromkeys(people)).items()
            for total in (totals[name],)
        ]

    def unowned(self, teams: Teams) -> Unowned | None:
        if not teams.names:
            return None
        files = [file for file in self.files if not teams.owners_of(file.path)]
        total = _total(files)
        return Unowned(risk=total.risk, sloc=total.sloc, files=[file.path for file in files])

    @cached_property
    def _folder_totals(self) -> dict[str, Total]:
        return {path: total for path, total in self._totals(folders_above).items() if is_within(path, self.folder)}

    def _totals[Group: Hashable](self, groups_of: Callable[[str], Iterable[Group]]) -> dict[Group, Total]:
        members = defaultdict(list)
        for file in self.files:
            for group in groups_of(file.path):
                members[group].append(file)
        return {group: _total(files) for group, files in members.items()}

    def _worth(self, total: Total) -> float:
        return total.risk / (total.sloc + self.cost_of_a_file * total.files + COST_OF_A_PACKAGE)

    def _folder(self, path: str, rank: int, total: Total) -> FolderResult:
        return FolderResult(
            path=path or ".",
            rank=rank,
            risk=total.risk,
            sloc=total.sloc,
            density=total.density,
            files=total.files,
            metrics=dict(self.folder_metrics.get(path or ".", {})),
        )


def _total(files: list[FileRisk]) -> Total:
    return Total(_rounded(sum(file.risk for file in files)), sum(file.sloc for file in files), len(files))


def _rounded(value: float) -> float:
    return float(f"{value:.{DIGITS}g}")


def _ranked(values: Mapping[str, float]) -> list[tuple[str, int]]:
    """Highest first. Equal values share a rank."""
    ranks: dict[float, int] = {}
    order = sorted(values, key=lambda name: (-values[name], name))
    return [(name, ranks.setdefault(values[name], place)) for place, name in enumerate(order, 1)]
