"""What a change is held to: the settings, the yardstick and what the baseline accepted."""

from bisect import bisect_left
from functools import cache, cached_property
from itertools import accumulate
from pathlib import Path
from typing import Any, Self

from quality_gate.baseline.accepted import Acceptance
from quality_gate.baseline.file import ALL_LANGUAGES, Baseline, parse_baseline
from quality_gate.baseline.percentiles import Ladder
from quality_gate.changes.units import Unit
from quality_gate.changes.verdict import Case, Metrics, broken_limits, is_in_tail
from quality_gate.changes.versions import Measurer
from quality_gate.config import gate as gate_config
from quality_gate.config.gate import GateSettings, Policy
from quality_gate.config.settings import Settings
from quality_gate.languages import language_of
lazy from quality_gate.baseline.remeasuring import OlderBaseline

BUILT_IN = Path(gate_config.__file__).with_name("built_in_yardstick.json")
FEWEST_FOR_A_YARDSTICK = 30
FEWEST_FOR_A_LANGUAGE = 100
FEWEST_IN_A_TAIL = 3
BUILT_IN_TAIL = 3
"""Percent. The built-in yardstick is from large, old projects, whose worst is far beyond a young one's."""


class Criteria:
    """The settings and the baseline that a change is judged by. Without a baseline, the built-in one serves."""

    def __init__(self, settings: GateSettings, baseline: Baseline | None, older: OlderBaseline | None = None) -> None:
        """`older` is given if the baseline is an older release's. Most changes never need it."""
        self.settings, self.baseline, self._older = settings, baseline, older
        self.is_built_in = baseline is None or baseline.function_count() < FEWEST_FOR_A_YARDSTICK
        self._ladder = cache(Ladder)
        self._usual_tokens = cache(lambda group: _quantile(self.yardstick.records("gate", group, "tokens"), 0.99))
        self.policy_for = cache(self._policy_for)
        self._count = cache(Baseline.function_count)

    @classmethod
    def at(cls, commit: str | None, settings: Settings, baseline: Baseline | None, measurer: Measurer) -> Self:
        """An older release's baseline is measured anew at `commit`, if a verdict should need it."""
        if commit and baseline and not baseline.counts_as_today:
            return cls(settings.gate, baseline, OlderBaseline(commit, settings, measurer))
        return cls(settings.gate, baseline)

    @cached_property
    def acceptance(self) -> Acceptance | None:
        return Acceptance(self._todays) if self._todays else None

    def notices(self) -> list[str]:
        built_in = "so the built-in yardstick, from open-source projects, was used."
        if self.baseline is None:
            return [f"There is no baseline, {built_in} Make your own with `quality-gate baseline`, and commit it."]
        small = f"The baseline has fewer than {FEWEST_FOR_A_YARDSTICK} functions, {built_in}"
        return [small] if self.is_built_in else []

    def grew_unseen(self, unit: Unit, accepted: Metrics | None) -> bool:
        """Whether an older release may have passed its growth since the baseline, by other counts or rules."""
        return self._older is not None and not self._older.would_have_stopped(unit, accepted)

    def is_risky(self, *paths: str) -> bool:
        return self.baseline is not None and any(map(self.baseline.is_risky, paths))

    def percent_worse(self, path: str, metrics: Metrics) -> float:
        share = self._ladder(self.yardstick, self._group_of(path, self.yardstick)).percent_worse(metrics)
        if self.is_built_in or self.yardstick.counts_as_today:
            return share
        # Other repositories cannot be measured again, so the built-in yardstick has to agree with their old numbers.
        built_in = self._ladder(_built_in(), self._group_of(path, _built_in())).percent_worse(metrics)
        return max(share, built_in * Policy().tail / BUILT_IN_TAIL)

    def score(self, path: str, metrics: Metrics) -> float:
        """The logarithm of its quality."""
        return self._ladder(self.yardstick, self._group_of(path, self.yardstick)).score(metrics)

    def passes_as_new(self, path: str, metrics: Metrics) -> bool:
        policy = self.policy_for(path)
        case = Case(metrics, None, None, self.percent_worse(path, metrics), self.is_risky(path))
        is_too_large = policy.too_large != "off" and metrics["length"] > self.most_lines(path, metrics)
        return not (is_too_large or is_in_tail(case, policy) or broken_limits(None, metrics, policy.limits))

    def most_lines(self, path: str, metrics: Metrics) -> int:
        """For a function with lines as dense as this one's: twice what 99 in 100 of the yardstick's stay within."""
        tokens = 2 * self._usual_tokens(self._group_of(path, self.yardstick))
        return int(max(self.policy_for(path).function_lines, metrics["length"] * tokens / max(metrics["tokens"], 1)))

    @cached_property
    def far_beyond_files(self) -> float:
        """In lines of code: twice what 95 in 100 of the baseline's files stay within. 0 where it does not say."""
        return 2 * _quantile(self.baseline.records("distributions", "file", "sloc"), 0.95) if self.baseline else 0

    def _policy_for(self, path: str) -> Policy:
        """Stretches the tail of a small sample, so that one old function cannot fill it, and of a borrowed one."""
        policy = self.settings.policy_for(path)
        narrowest: float = BUILT_IN_TAIL
        if self.baseline and not self.is_built_in:
            narrowest = (
                int(1000 * FEWEST_IN_A_TAIL / self._count(self.baseline, self._group_of(path, self.baseline))) / 10
            )
        # Whoever narrowed the tail wants fewer findings, not the same ones.
        if not Policy().tail <= policy.tail < narrowest:
            return policy
        return policy._replace(
            tail=narrowest, risky_tail=min(round(policy.risky_tail * narrowest / policy.tail, 1), 100)
        )

    def _group_of(self, path: str, yardstick: Baseline) -> str:
        language = language_of(path)
        is_ample = language and self._count(yardstick, language.name) >= FEWEST_FOR_A_LANGUAGE
        return language.name if language and is_ample else ALL_LANGUAGES

    @cached_property
    def _todays(self) -> Baseline | None:
        return self._older.in_todays_numbers(self.baseline) if self.baseline and self._older else self.baseline

    @cached_property
    def yardstick(self) -> Baseline:
        return self._todays if not self.is_built_in and self._todays else _built_in()


@cache
def _built_in() -> Baseline:
    return parse_baseline(BUILT_IN.read_bytes(), BUILT_IN.name)


def _quantile(tables: list[list[Any]], share: float) -> float:
    """Of a baseline's table of values and counts; 0 if it has none."""
    if not tables:
        return 0
    *_, values, counts = tables[0]
    return float(values[bisect_left(list(accumulate(counts)), share * sum(counts))])
