"""The study of Kamei et al.: three learners, on product and process metrics, for files and for packages."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from quality_gate.catalogue import PACKAGE_METRICS
from quality_gate.commands.backtest.contenders import folder_numbers
from quality_gate.commands.backtest.standings import figure
from quality_gate.past.past_ranking import PastRanking
from quality_gate.paths import folder_of
from quality_gate.progress import announce
from quality_gate.results.backtest import StudyRow
from quality_gate.scoring.evaluation import Order, Units, plain_trial
from quality_gate.scoring.learners import LEARNERS, predict_density
from quality_gate.tabular.arrays import Floats, Ints
from quality_gate.workers import Workers

# The paper's Table II.
PRODUCT = (
    *("sloc", "parameters_sum", "nesting_max", "cyclomatic_sum"),
    *("mloc", "nof", "nom", "norm", "nsc", "nsf", "nsm", "dit", "lcom_hs", "wmc", "six"),
)
PROCESS = ("net_lines", "lines_added", "lines_deleted", "revisions", "age", "bug_fixes", "refactorings")
FILE_SUBJECTS = {"files: product metrics": PRODUCT, "files: process metrics": PROCESS, "files: both": PRODUCT + PROCESS}
HALVINGS = 20

type StudyDesign = Literal["cross-validation", "across releases"]


class Sample(NamedTuple):
    """Files, each with its package's metrics beside its own."""

    columns: dict[str, Floats]
    fixes: Floats
    folder: Ints

    def part(self, rows: Ints) -> Sample:
        folder = np.unique(self.folder[rows], return_inverse=True)[1]
        return Sample({name: column[rows] for name, column in self.columns.items()}, self.fixes[rows], folder)

    def table(self, names: Sequence[str]) -> dict[str, Floats]:
        return {name: self.columns[name] for name in names} | ({} if "sloc" in names else {"lines": self.lines})

    def package_table(self, names: Sequence[str]) -> dict[str, Floats]:
        """The mean of each metric over a package's files, and the sum of their lines."""
        with np.errstate(invalid="ignore"):
            means = {
                n: self.total(np.nan_to_num(c)) / self.total(np.where(np.isnan(c), 0.0, 1.0))
                for n, c in self.table(names).items()
            }
        return means | {"sloc" if "sloc" in names else "lines": self.total(self.lines)}

    def total(self, values: Floats) -> Floats:
        return np.bincount(self.folder, values).astype(float)

    @property
    def lines(self) -> Floats:
        return self.columns["sloc"]


def run_study(past_rankings: Sequence[PastRanking], workers: Workers) -> list[StudyRow]:
    jobs: list[tuple[StudyDesign, tuple[Sample, Sample], bool]] = []
    for past_ranking in past_rankings:
        sample = _sample(past_ranking, past_ranking.labels[0])
        jobs += [("cross-validation", halves, False) for halves in _halves(sample, np.arange(len(sample.fixes)))]
        jobs += [("cross-validation", halves, True) for halves in _halves(sample, sample.folder)]
    for earlier, later in pairwise(past_rankings):
        pair = _sample(earlier, earlier.file_fixes_known_at(later.cut.commit)), _sample(later, later.labels[0])
        jobs += [("across releases", pair, False), ("across releases", pair, True)]
    futures = [(design, workers.submit(_compare, *pair, of_packages)) for design, pair, of_packages in jobs]
    results = defaultdict(list)
    for done, (design, future) in enumerate(futures):
        announce("Training", done, len(futures))
        for subject, values in future.result().items():
            results[design, subject].append(values)
    return [
        StudyRow(design=design, subject=subject, linear=linear, tree=tree, forest=forest)
        for (design, subject), values in results.items()
        for linear, tree, forest in (map(figure, np.mean(values, axis=0)),)
    ]


def _sample(past_ranking: PastRanking, fixes: Floats) -> Sample:
    tables = past_ranking.ranking.tables
    folders = [folder_of(file.path) or "." for file in tables.snapshot.files]
    columns = {name: tables.files[name] for name in PRODUCT + PROCESS} | {
        metric.name: np.array([tables.package_metrics.get(f, {}).get(metric.name) for f in folders], dtype=float)
        for metric in PACKAGE_METRICS
    }
    return Sample(columns, fixes, folder_numbers(tables)).part(np.flatnonzero(columns["sloc"] > 0))


def _halves(sample: Sample, groups: Ints) -> Iterator[tuple[Sample, Sample]]:
    """A package's files stay on one side, or the learner would have seen its answer."""
    random = np.random.default_rng(0)
    count = int(groups.max(initial=0)) + 1
    for _ in range(HALVINGS):
        first = (random.permutation(count) < count // 2)[groups]
        yield sample.part(np.flatnonzero(first)), sample.part(np.flatnonzero(~first))


def _compare(known: Sample, asked: Sample, of_packages: bool) -> dict[str, list[float]]:
    """Each subject's Popt by learner. Nothing where there is nothing to learn from or to find."""
    if not (known.fixes.any() and asked.fixes.any()):
        return {}
    lines, fixes = (asked.total(asked.lines), asked.total(asked.fixes)) if of_packages else (asked.lines, asked.fixes)
    if np.ptp(fixes / lines) == 0:
        return {}
    trial = plain_trial(Units(lines, fixes, np.arange(len(lines))), 0.2)
    results = defaultdict(list)
    for learner in LEARNERS:
        for subject, density in (_of_packages if of_packages else _of_files)(learner, known, asked):
            results[subject].append(float(trial.measures(Order(density.round(12)))["popt"][0]))
    return dict(results)


def _of_files(learner: str, known: Sample, asked: Sample) -> Iterator[tuple[str, Floats]]:
    for subject, names in FILE_SUBJECTS.items():
        yield subject, predict_density(learner, known.table(names), known.fixes, asked.table(names))


def _of_packages(learner: str, known: Sample, asked: Sample) -> Iterator[tuple[str, Floats]]:
    both, martin, fixes = PRODUCT + PROCESS, [metric.name for metric in PACKAGE_METRICS], known.total(known.fixes)
    yield (
        "packages: lifted metrics (B1)",
        predict_density(learner, known.package_table(both), fixes, asked.package_table(both)),
    )
    if not all(np.isnan(known.columns[name]).all() for name in martin):
        density = predict_density(learner, known.package_table(martin), fixes, asked.package_table(martin))
        yield "packages: Martin's metrics (B2)", density
    density = predict_density(learner, known.table(both), known.fixes, asked.table(both))
    yield "packages: lifted predictions (B3)", asked.total(density * asked.lines) / asked.total(asked.lines)
