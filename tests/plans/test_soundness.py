"""Any step that is offered, in any language, leaves what the function does as it was."""

import json
from collections import Counter

import pytest

from benchmarks.plans_by_rote import carried_out
from quality_gate.plans.goal import Goal
from quality_gate.plans.planning import advice_for
from quality_gate.plans.records import record_of
from quality_gate.syntax.parsing import parse_file
from quality_gate.syntax.refactoring.effects import Effects
from quality_gate.syntax.refactoring.extracting import Extractor
from quality_gate.syntax.refactoring.flattening import flattenings_in
from quality_gate.syntax.refactoring.flow import Flow
from quality_gate.syntax.refactoring.rewriting import measure_after
from quality_gate.syntax.refactoring.survey import Survey
from quality_gate.syntax.roles import Role
from tests.plans.programs import SPELLINGS, Program, behaviour

PROGRAMS = 4
in_each_language = pytest.mark.parametrize("spelling", SPELLINGS, ids=lambda spelling: spelling.path)


def programs(spelling):
    first = PROGRAMS * SPELLINGS.index(spelling)
    for seed in range(first, first + PROGRAMS):
        program = Program(spelling, seed)
        parsed = parse_file(spelling.path, program.text.encode())
        assert not parsed.root.has_error, program.text
        yield program, parsed, parsed.functions[0]


def every_step(parsed, function):
    flow = Flow(Effects(Survey(parsed, function)))
    extractor = Extractor(flow)
    yield from flattenings_in(flow)
    for statements in (block.statements for block in flow.effects.blocks):
        runs = (statements[start:end] for end in range(len(statements) + 1) for start in range(end))
        yield from filter(None, (extractor.of_statements(run) for run in runs if run[0].role is not Role.ELSE_IF))


def assert_same_behaviour(program, before, plan):
    # PHP's variables begin with a dollar sign.
    after = behaviour(carried_out(program.python, [json.loads(json.dumps(plan).replace("$", ""))]))
    same = all(old == new for old, new in zip(before, after, strict=True) if old[-1] != "unset")
    assert same, "\n".join([program.text, *(step["text"] for step in plan)])


@in_each_language
def test_each_step_keeps_the_behaviour(spelling):
    kinds = Counter()
    for program, parsed, function in programs(spelling):
        before = behaviour(program.python)
        for step in every_step(parsed, function):
            kinds[step.kind] += 1
            assert_same_behaviour(program, before, [record_of(parsed, function, step, None)])
            assert measure_after(parsed, function, [step]), (program.text, step.kind, step.extent)
    assert kinds["extract"] and kinds["extract-with-exits"]


@in_each_language
def test_whole_plans_keep_the_behaviour(spelling):
    def passes(metrics):
        return metrics["cognitive"] <= 12

    plans = []
    for program, parsed, function in programs(spelling):
        plans.append(advice_for(parsed, function, Goal(passes, passes))["plan"])
        assert_same_behaviour(program, behaviour(program.python), plans[-1])
    assert any(plans)
