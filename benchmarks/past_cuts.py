"""The corpus at yearly cuts, as arrays: what was known at each, and the fixes that followed."""

import json
import pickle
import subprocess
from dataclasses import dataclass, field

import numpy as np

from benchmarks.hypotheses import add_hypotheses
from quality_gate.catalogue import BUILT_IN
from quality_gate.collectors.files.regions import BETWEEN, Region
from quality_gate.collectors.history.commits.mainline import Mainline
from quality_gate.collectors.history.commits.timeline import YEAR
from quality_gate.past.cuts import evenly_spaced
from quality_gate.past.hindsight import Hindsight
from quality_gate.past.layout import FileLayout, layout_of
from quality_gate.project import Project
from quality_gate.ranking.learning.evidence import Evidence, evidence_of
from quality_gate.ranking.pipeline import rank_commit
from quality_gate.ranking.snapshot import read_past
from quality_gate.scoring.evaluation import Order, Units, plain_trial

CUTS = 6
CUTS_OF_A_RELEASE = 3
LEAST_FIXES = 8
BUDGET = 0.2


@dataclass
class Level:
    """One cut's files, or its regions."""

    columns: dict
    fixes: np.ndarray
    paths: np.ndarray
    hypotheses: dict = field(default_factory=dict)

    def within(self, paths):
        return np.array([path in paths for path in self.paths])

    def measure(self, scores, wanted=True):
        """Of the rows that are `wanted`."""
        rows = (self.columns["sloc"] > 0) & wanted
        units = Units(self.columns["sloc"][rows], self.fixes[rows], np.zeros(rows.sum(), dtype=int))
        measures = {name: value[0] for name, value in plain_trial(units, BUDGET).measures(Order(scores[rows])).items()}
        return measures | {"stop_length": BUDGET * units.lines.sum() / measures["stops"]}


@dataclass(eq=False)
class PastCut:
    years_back: int
    levels: dict[str, Level]
    """For "files" and "functions"."""
    region_files: np.ndarray
    is_function: np.ndarray
    evidence: Evidence | None
    release: dict[str, Level] | None = None
    """As an earlier release cut and ordered the code. Each has its order in the column "score"."""


def cuts_of(path, arguments):
    """With --keep, a repository is read only once."""
    kept = arguments.keep and arguments.keep / f"{path.name}.pickle"
    if kept and kept.exists():
        return pickle.loads(kept.read_bytes())
    cuts = list(_gather(path, arguments))
    if kept:
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(pickle.dumps(cuts))
    return cuts


def _gather(path, arguments):
    with Project(path) as project:
        hindsight = Hindsight(project, read_past(project, project.head))
        history = hindsight.today.history
        for years_back, cut in enumerate(reversed(evenly_spaced(Mainline(history), CUTS, YEAR)), 1):
            tables, fixes = rank_commit(project, history.graph.ids[cut.commit]).tables, hindsight.later_fixes(cut)
            labels = hindsight.labels(cut, layout_of(tables.snapshot), fixes)
            if labels[1].sum() < LEAST_FIXES:
                continue
            found = past_cut(years_back, tables, labels)
            if arguments.hypotheses:
                found.levels["files"].hypotheses, found.levels["functions"].hypotheses = add_hypotheses(project, tables)
            if arguments.release and years_back <= CUTS_OF_A_RELEASE:
                command = [arguments.release, "report", path, "--rev", tables.snapshot.commit, "--budget", "100%"]
                report = json.loads(subprocess.check_output([*command, "--format", "json"]))
                layout = layout_of_release(report, tables.snapshot.tree.files)
                found.release = release_levels(report, layout, hindsight.labels(cut, layout, fixes))
            yield found


def past_cut(years_back, tables, labels):
    """As the product would score them: without the metrics of fixes where messages do not tell of those."""
    paths = np.array([file.path for file in tables.snapshot.files], dtype=object)
    levels = {
        "files": Level(dict(tables.files), labels[0], paths),
        "functions": Level(dict(tables.functions), labels[1], paths[tables.region_files]),
    }
    for level in () if tables.messages_tell else levels.values():
        level.columns |= {name: level.fixes * np.nan for name in level.columns if BUILT_IN[name].counts_fixes}
    evidence = evidence_of(tables) if tables.messages_tell else None
    return PastCut(years_back, levels, tables.region_files, tables.is_function, evidence)


def layout_of_release(report, blobs):
    """Its stops become regions, so that they are labelled by the same code, from the same fixes, as ours."""
    regions = {file["path"]: [] for file in report["files"]}
    for stop in report["inspection"]:
        function = BETWEEN if stop["function"] is None else 0
        regions[stop["path"]].append(Region(function, tuple(map(tuple, stop["lines"])), stop["effort"]))
    return [
        FileLayout(path, blobs[path], own, max((region.lines[-1][1] for region in own), default=0))
        for path, own in regions.items()
    ]


def release_levels(report, layout, labels):
    places = {(stop["path"], stop["lines"][0][0]): place for place, stop in enumerate(report["inspection"])}
    stops = [
        (file.path, region.sloc, -places[file.path, region.lines[0][0]]) for file in layout for region in file.regions
    ]
    files = [(file["path"], file["metrics"]["sloc"], file["risk"]) for file in report["files"]]

    def level(rows, fixes):
        paths, lines, scores = zip(*rows, strict=True)
        return Level({"sloc": np.array(lines, float), "score": np.array(scores, float)}, fixes, np.array(paths, object))

    levels = {"files": level(files, labels[0]), "functions": level(stops, labels[1])}
    is_function = [region.function != BETWEEN for file in layout for region in file.regions]
    levels["functions"].columns["is_function"] = np.array(is_function)
    return levels
