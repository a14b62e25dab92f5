"""Makes the baseline of a commit."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from quality_gate.catalogue import Metric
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
lazy from quality_gate.baseline.code_sections import code_sections
lazy from quality_gate.baseline.file import (
    NAME,
    Baseline,
    compose_baseline,
    parse_baseline,
)
lazy from quality_gate.baseline.format import About
lazy from quality_gate.baseline.remeasuring import remeasured
lazy from quality_gate.baseline.tables import (
    Records,
    is_history,
    plain_numbers,
    pool_baselines,
    table_records,
)
lazy from quality_gate.changes.versions import Measurer
lazy from quality_gate.copies.index import CopyIndex

RISKY_SHARE = 0.1


def read_baseline(project: Project, commit: str | None) -> Baseline | None:
    """The work tree's for HEAD. Any other commit gets its own, so that nothing leaks in from its future."""
    data = project.read_root_file(NAME, commit)
    baseline = None if data is None else parse_baseline(data, NAME)
    if baseline and commit and not baseline.counts_as_today:
        return remeasured(
            baseline, commit, project.settings, Measurer(project.objects, project.repository.common_folder)
        )
    return baseline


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
                # So that the first commit after this does not wait for it.
                CopyIndex(project.objects, project.cache).build(project.commit(None))
                notices = [
                    *history_notices(snapshot),
                    *code_notices(snapshot),
                    *uncommitted_notices(project, snapshot.commit),
                ]
    if stale := [str(source) for source, each in zip(sources, others, strict=True) if not each.counts_as_today]:
        notices.append(f"{', '.join(stale)}: measured by a release that counts differently. Renew, and pool again.")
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
    sections = code_sections(snapshot.files) | {"risky": _risky(ranking), "distributions": [], "rows": []}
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
