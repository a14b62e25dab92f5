"""Scores a snapshot's files and regions. The report, `explain`, `review` and the backtest all rank through here."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

import numpy as np

from quality_gate.catalogue import Metric
from quality_gate.collectors.product.plugins import known_metrics
from quality_gate.config.defaults import Constants, Learning, RiskMap, default_constants
from quality_gate.config.model import Node
from quality_gate.ranking.learning.evidence import evidence_of
from quality_gate.ranking.learning.lessons import Lessons, learn
from quality_gate.ranking.tables import Columns, Tables
from quality_gate.scoring.aggregate import Scored, Yardstick, aggregate
from quality_gate.scoring.ecdf import Distribution
from quality_gate.scoring.effort import expected_fixes, list_worth, worth_a_line
from quality_gate.tabular.arrays import Floats, Ints

OUTSIDE_WEIGHT = 0.5
"""Outside metrics together weigh half as much as the rest of the model."""
COVERAGE_WEIGHT = 0.2
"""In the model of functions. Any more, and a one-line accessor without a test leads the list."""


@dataclass(frozen=True)
class Scores:
    """One table under one model."""

    model: Node
    columns: Columns
    yardstick: Yardstick
    metrics: Mapping[str, Metric]
    risk_map: RiskMap
    learnt_quality: Floats | None = None
    learnt_risk: Floats | None = None
    """What a supervised model gave, in place of the copula's."""
    teacher: Callable[[Floats], Lessons | None] | None = None
    """Learns from the repository, given the model's risk. It is asked only when a risk is."""

    @cached_property
    def quality(self) -> Floats:
        """As in the paper: 0 beyond the yardstick's worst. NaN where no metric of the model is known."""
        return self._aggregate(smooth=False).scores if self.learnt_quality is None else self.learnt_quality

    @cached_property
    def smooth(self) -> Scored:
        return self._aggregate(smooth=True)

    @cached_property
    def model_risk(self) -> Floats:
        """From the metrics alone."""
        return expected_fixes(self.smooth.scores, self.columns["sloc"], self.risk_map)

    @cached_property
    def lessons(self) -> Lessons | None:
        return self.teacher(self.model_risk) if self.teacher else None

    @cached_property
    def risk(self) -> Floats:
        if self.learnt_risk is not None:
            return self.learnt_risk
        return self.model_risk * self.lessons.factors if self.lessons else self.model_risk

    def _aggregate(self, smooth: bool) -> Scored:
        low_is_bad = {name for name in self.model.metrics() if self.metrics[name].bad == "low"}
        return aggregate(self.model, self.columns, self.yardstick, low_is_bad, smooth=smooth)


@dataclass(frozen=True)
class Ranking:
    """A commit's files and regions with their scores. Each part is worked out when it is first read."""

    tables: Tables
    stored: Mapping[str, Yardstick] = field(default_factory=dict)
    """A baseline's yardsticks, for "file" and "function". What they lack comes from the snapshot itself."""
    outside: tuple[Metric, ...] = ()
    """Metrics from other tools. Those that the model does not name become a characteristic of their own."""
    notices: tuple[str, ...] = ()
    """What a reader must know about the outside metrics or the supervised model."""
    learnt_file_risk: Floats | None = None
    """From a supervised model. A file's functions share it as they would have shared the copula's."""
    constants: Constants = field(default_factory=default_constants)

    @cached_property
    def metrics(self) -> Mapping[str, Metric]:
        return frozendict({**known_metrics(), **{metric.name: metric for metric in self.outside}})

    @cached_property
    def file_model(self) -> Node:
        model = self.tables.snapshot.settings.file_model or self.constants.file_model
        return self._with_outside(model, self.tables.more_of_files, OUTSIDE_WEIGHT)

    @cached_property
    def function_model(self) -> Node:
        model = self.tables.snapshot.settings.function_model or self.constants.function_model
        return self._with_outside(model, self.tables.more_of_regions, COVERAGE_WEIGHT)

    @cached_property
    def files(self) -> Scores:
        scores = self._scores(self.file_model, self.tables.files, "file", self.constants.file_risk)
        if (risk := self.learnt_file_risk) is None:
            return scores
        return replace(scores, learnt_risk=risk, learnt_quality=Distribution.of(risk).score(risk))

    @cached_property
    def functions(self) -> Scores:
        scores = self._scores(self.function_model, self.tables.functions, "function", self.constants.function_risk)
        if self.tables.snapshot.settings.learn and self.tables.has_history and self.tables.messages_tell:
            scores = replace(scores, teacher=partial(_learn_from, self.tables, self.constants.learning))
        if (file_risk := self.learnt_file_risk) is None:
            return scores
        own, files = np.nan_to_num(scores.risk), self.tables.region_files
        totals = np.bincount(files, own, len(file_risk))
        return replace(scores, learnt_risk=own * (file_risk / np.maximum(totals, 1e-300))[files])

    @cached_property
    def file_worth(self) -> Floats:
        return worth_a_line(self.files.risk, self.tables.files["sloc"], self.constants.file_cost)

    @cached_property
    def function_worth(self) -> Floats:
        tables, scores = self.tables, self.functions
        sure = scores.model_risk if scores.learnt_risk is None else scores.learnt_risk
        lines, files = tables.functions["sloc"], tables.region_files
        return list_worth(scores.risk, sure, lines, tables.is_function, files, self.constants)

    def known(self, level: str, rows: Ints | slice = slice(None)) -> dict[str, Floats]:
        """The values to show. Where history is cut off, a total is unknown, and so is a zero."""
        tables = self.tables
        table, files = (tables.files, rows) if level == "file" else (tables.functions, tables.region_files[rows])
        cut_off = tables.cut_off[files]
        known = {name: column[rows] for name, column in table.items()}
        for name, column in known.items() if cut_off.any() else ():
            if self.metrics[name].characteristic == "history":
                known[name] = np.where(cut_off & (self.metrics[name].grows | (column == 0)), np.nan, column)
        return known

    def _with_outside(self, model: Node, measured: Mapping[str, Floats], weight: float) -> Node:
        names = [metric.name for metric in self.outside if metric.name in measured]
        if new := tuple(Node(name) for name in names if name not in model.metrics()):
            return Node("quality", parts=(model._replace(name="own"), Node("outside", weight, new)))
        return model

    def _scores(self, model: Node, table: Columns, level: str, risk_map: RiskMap) -> Scores:
        unusable = () if self.tables.messages_tell else [m.name for m in self.metrics.values() if m.counts_fixes]
        columns = Columns(table.size, {name: column for name, column in table.items() if name not in unusable})
        yardstick = self._yardstick(model, columns, self.stored.get(level))
        # Else a file would look safer for being listed at all, since each further metric dilutes the others.
        for name in (name for name in model.metrics() if self.metrics[name].characteristic == "outside"):
            if (distribution := yardstick.distributions[name]).size:
                columns[name] = np.where(np.isnan(columns[name]), distribution.quantile(0.5), columns[name])
        return Scores(model, columns, yardstick, self.metrics, risk_map)

    def _yardstick(self, model: Node, columns: Columns, stored: Yardstick | None) -> Yardstick:
        kept = {name: stored.distributions[name] for name in model.metrics() if stored and self._keeps(stored, name)}
        own = {name: Distribution.of(columns[name]) for name in model.metrics() if name not in kept}
        if not model.needs_rows():
            return Yardstick(kept | own)
        # Whole rows must come from one sample.
        if stored and stored.rows and not own and stored.rows.keys() >= kept.keys():
            return Yardstick(kept, stored.rows)
        return Yardstick({name: Distribution.of(columns[name]) for name in model.metrics()}, columns)

    def _keeps(self, stored: Yardstick, name: str) -> bool:
        """Against a full history, a shallow one would make every file look calm."""
        metric = self.metrics[name]
        cut_short = metric.characteristic == "history" and self.tables.snapshot.history.state == "shallow"
        return name in stored.distributions and stored.distributions[name].size > 0 and not (metric.grows or cut_short)


def _learn_from(tables: Tables, learning: Learning, model_risk: Floats) -> Lessons | None:
    return learn(evidence_of(tables), model_risk, learning)
