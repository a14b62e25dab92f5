"""Makes the baseline of a commit."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from quality_gate.baseline.file import (
    ALL_LANGUAGES,
    NAME,
    Baseline,
    compose_baseline,
    parse_baseline,
    short_fingerprint,
)
from quality_gate.baseline.format import About
from quality_gate.baseline.percentile_tables import Tail, rows_of
from quality_gate.baseline.tables import (
    Records,
    gate_sections,
    is_history,
    plain_numbers,
    pool_baselines,
    table_records,
)
from quality_gate.catalogue import Metric
from quality_gate.changes.verdict import GATED
from quality_gate.collectors.files.measuring import SourceFile
from quality_gate.collectors.product.plugins import RULES_VERSION
from quality_gate.config.model import Node
from quality_gate.errors import UserError
from quality_gate.project import Project
from quality_gate.ranking.commit_notes import day_of
from quality_gate.ranking.notices import code_notices, history_notices, uncommitted_notices
from quality_gate.ranking.pipeline import rank_commit
from quality_gate.ranking.scores import Ranking
from quality_gate.scoring.aggregate import Yardstick, aggregate
from quality_gate.scoring.ecdf import Distribution
from quality_gate.storage.files import LARGEST_ROOT_FILE, read_input, write_atomically

RISKY_SHARE = 0.1
LISTED_SHARE = 0.1
NEVER_LISTED = {"cyclomatic": 6, "cognitive": 10}


def read_baseline(project: Project, commit: str | None) -> Baseline | None:
    """The work tree's for HEAD. Any other commit gets its own, so that nothing leaks in from its future."""
    data = project.read_root_file(NAME, commit)
    return None if data is None else parse_baseline(data, NAME)


def write_baseline(sources: Sequence[Path] = (), target: Path | None = None) -> tuple[Path, Baseline, list[str]]:
    """Of HEAD, or pooled from `sources`. Returns where it went, with notices."""
    others = [parse_baseline(read_input(source, LARGEST_ROOT_FILE), str(source)) for source in sources]
    own, notices = None, []
    if not (others and target):
        with Project() as project:
            target = target or _usual_place(project)
            if project.head or not others:
                ranking = rank_commit(project, project.commit(None))
                own, snapshot = baseline_of(ranking), ranking.tables.snapshot
                notices = [
                    *history_notices(snapshot),
                    *code_notices(snapshot),
                    *uncommitted_notices(project, snapshot.commit),
                ]
    if len({each.about["engines"].get("lizard") for each in (*others, own) if each}) > 1:
        notices.append("The baselines were measured with different versions of lizard, so they compare only roughly.")
    baseline = pool_baselines(others, own) if others else own
    assert baseline and target
    write_atomically(target, [baseline.data.decode()])
    return target, baseline, notices


def _usual_place(project: Project) -> Path:
    if not project.repository.root:
        raise UserError("A bare repository has no place for a baseline. Name a file with -o.")
    return project.repository.root / NAME


def baseline_of(ranking: Ranking) -> Baseline:
    snapshot = ranking.tables.snapshot
    levels = {"file": ranking.files, "function": ranking.functions}
    tails = tails_of(snapshot.files)
    bounds = {language: _unlisted_bounds(tail) for language, tail in tails.items()}
    sections = gate_sections(tails) | {
        "unlisted": [
            [language, *bound.values()] for language, bound in (bounds or {ALL_LANGUAGES: NEVER_LISTED}).items()
        ],
        "accepted": [
            record
            for file in snapshot.files
            for record in _accepted(file, bounds.get(file.language) or bounds.get(ALL_LANGUAGES, NEVER_LISTED))
        ],
        "risky": _risky(ranking),
        "distributions": [],
        "rows": [],
    }
    for level, scores in levels.items():
        columns = {name: scores.columns[name] for name in scores.model.metrics()}
        sections["distributions"] += table_records(level, Yardstick.of(columns).distributions)
        if scores.model.needs_rows():
            sections["rows"] += [[level, plain_numbers(row)] for row in np.column_stack([*columns.values()]).tolist()]
    about = About(
        commit=snapshot.commit,
        date=day_of(snapshot.history.now) if snapshot.commit else None,
        history=snapshot.history.state,
        engines={**snapshot.engines, "rules": str(RULES_VERSION)},
        models={level: scores.model.as_table() for level, scores in levels.items()},
        columns={level: scores.model.metrics() for level, scores in levels.items() if scores.model.needs_rows()},
    )
    return compose_baseline(about, sections)


def tails_of(files: Sequence[SourceFile]) -> dict[str, Tail]:
    samples: dict[str, list[Mapping[str, float]]] = {}
    for file in files:
        for language in (file.language, ALL_LANGUAGES):
            samples.setdefault(language, []).extend(function.metrics for function in file.measurement.functions)
    return {language: Tail.of(rows_of(sample)) for language, sample in samples.items() if sample}


def _unlisted_bounds(tail: Tail) -> dict[str, int]:
    """A function is listed if it is over one of these, so of any other the gate still knows how bad it was at most."""
    bounds = {}
    for name, least in NEVER_LISTED.items():
        usual = tail.distributions[name].quantile(1 - LISTED_SHARE)
        # In a small or a very tangled sample, the usual value is itself far too lenient a bound.
        bounds[name] = int(np.clip(usual, least, 2 * least))
    return bounds


def _accepted(file: SourceFile, bounds: Mapping[str, int]) -> Records:
    return [
        [file.path, unit.name, short_fingerprint(unit.fingerprint), *(int(unit.metrics[name]) for name in GATED)]
        for unit in (file.measurement.outside, *file.measurement.functions)
        if any(unit.metrics.get(name, 0) > bound for name, bound in bounds.items())
    ]


def _risky(ranking: Ranking) -> Records:
    """The files with the worst history, each with its percentile."""
    snapshot = ranking.tables.snapshot
    if snapshot.history.state == "shallow" or not ranking.tables.has_history or len(snapshot.files) < 2:
        return []
    model = _history_of(ranking.file_model, ranking.metrics) or _history_of(
        ranking.constants.file_model, ranking.metrics
    )
    assert model
    columns = {name: ranking.files.columns[name] for name in model.metrics()}
    low_is_bad = {name for name in columns if ranking.metrics[name].bad == "low"}
    scores = np.round(aggregate(model, columns, Yardstick.of(columns), low_is_bad).scores, 9)
    shares = Distribution.of(scores).score(scores, high_is_bad=False).tolist()
    return [
        [file.path, int(100 * (1 - share))]
        for file, share in zip(snapshot.files, shares, strict=True)
        if share <= max(RISKY_SHARE, 1 / len(shares))
    ]


def _history_of(node: Node, metrics: Mapping[str, Metric]) -> Node | None:
    if not node.parts:
        return node if is_history(metrics.get(node.name)) else None
    parts = tuple(kept for part in node.parts if (kept := _history_of(part, metrics)))
    return node._replace(parts=parts) if parts else None
