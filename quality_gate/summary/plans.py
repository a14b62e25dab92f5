"""Plans for the functions of a commit: the one that is asked about, or the riskiest that are tangled."""

from functools import cached_property, partial
from hashlib import blake2b
from typing import cast

import numpy as np

from quality_gate import __version__
from quality_gate.baseline.file import Baseline
from quality_gate.collectors.product.records import Function
from quality_gate.project import Project
from quality_gate.results.plan import Advice, no_advice
from quality_gate.results.report import FunctionPlan
from quality_gate.storage.cache import digest, pack, unpack
from quality_gate.storage.code_digest import code_digest
from quality_gate.summary.builder import ReportBuilder
lazy from quality_gate.changes.verdict import Metrics
lazy from quality_gate.changes.versions import Measurer
lazy from quality_gate.gate.criteria import Criteria
lazy from quality_gate.plans.goal import Goal
lazy from quality_gate.plans.planning import advice_for
lazy from quality_gate.syntax.parsing import parse_file

FUNCTIONS_PLANNED = 5
_SPACE = "plans"


class Planner:
    """A function's goal is to pass the gate as if it were new. If it does, the goal is the gate's floor."""

    def __init__(self, project: Project, builder: ReportBuilder, baseline: Baseline | None) -> None:
        self._project, self._builder, self._baseline = project, builder, baseline

    def riskiest(self, most: int) -> list[FunctionPlan]:
        builder, tables, found = self._builder, self._builder.tables, list[FunctionPlan]()
        rows = np.flatnonzero(tables.is_function & builder.shown[tables.region_files])
        for row in rows[np.argsort(-np.nan_to_num(builder.ranking.functions.risk[rows]), kind="stable")].tolist():
            file, region = tables.region(row)
            function = file.measurement.functions[region.function]
            if (advice := self.advice(file.path, function))["advice"]:
                found.append(FunctionPlan(path=file.path, function=function.name, line=function.start, **advice))
            if len(found) == most:
                break
        return found

    def advice(self, path: str, function: Function) -> Advice:
        policy = self._project.settings.gate.policy_for(path)
        is_over_limit = any(function.metrics[name] > limit for name, limit in policy.limits.items())
        if function.metrics["cognitive"] <= policy.floor and not is_over_limit:
            return no_advice()
        blob, cache = self._builder.snapshot.tree.files[path], self._project.cache
        key = digest(self._recipe, policy, path, blob, function.name)
        if packed := cache.get(_SPACE, key):
            return cast(Advice, unpack(packed))
        advice = self._search(path, self._project.objects.read([blob])[blob], function, policy.floor)
        cache.save(_SPACE, [(key, pack(advice))])
        return advice

    def _search(self, path: str, data: bytes, function: Function, floor: float) -> Advice:
        parsed = parse_file(path, data)
        if not (parsed and (found := parsed.function_named(function.name))):
            return no_advice()
        passes = partial(self._criteria.passes_as_new, path)
        if not passes(function.metrics):
            return advice_for(parsed, found, Goal(passes, passes))

        def is_simple(metrics: Metrics) -> bool:
            return metrics["cognitive"] <= floor and passes(metrics)

        return advice_for(parsed, found, Goal(is_simple, is_simple, is_verdict=False))

    @cached_property
    def _criteria(self) -> Criteria:
        project = self._project
        measurer = Measurer(project.objects, project.repository.common_folder)
        return Criteria.at(self._builder.snapshot.commit, project.settings, self._baseline, measurer)

    @cached_property
    def _recipe(self) -> str:
        """The release stands for the built-in yardstick."""
        baseline = blake2b(self._baseline.data if self._baseline else b"").hexdigest()
        return digest(__version__, code_digest(__name__), baseline)
