"""The way in: a function and a goal, to a plan that was measured to reach it."""

from itertools import islice

from quality_gate.changes.verdict import Metrics
from quality_gate.plans import wording
from quality_gate.plans.candidates import Candidates
from quality_gate.plans.costliest import costliest_places
from quality_gate.plans.estimates import Estimator
from quality_gate.plans.goal import Goal
from quality_gate.plans.records import record_of
from quality_gate.plans.search import Search
from quality_gate.plans.target import SizeTarget
from quality_gate.results.plan import Advice, no_advice
from quality_gate.syntax.metrics import metrics_of
from quality_gate.syntax.model import ParsedFile, ParsedFunction
from quality_gate.syntax.refactoring.dialect import has_dialect
from quality_gate.syntax.refactoring.effects import Effects
from quality_gate.syntax.refactoring.flow import Flow
from quality_gate.syntax.refactoring.rewriting import Rewritten, measure_after
from quality_gate.syntax.refactoring.steps import Extraction, Refactoring
from quality_gate.syntax.refactoring.survey import Survey

DRAFTS_MEASURED = 8
BYTES_MEASURED = 600_000
"""Each draft takes a parse of the whole file, so in a large one fewer are measured."""
MOST_NEW_FUNCTIONS = 8
"""Where even a perfect split needs more, the search would be long and in vain."""


def advice_for(parsed: ParsedFile, function: ParsedFunction, goal: Goal) -> Advice:
    """Empty if the function passes, or fails for what no step changes."""
    before = metrics_of(parsed, function)
    if goal.passes(before):
        return no_advice()
    estimator, goal = Estimator(parsed, function), goal.with_margin()
    target = SizeTarget(estimator.whole.numbers, goal)
    if target.is_hopeless:
        return no_advice()
    # What a syntax error hides may use any variable.
    is_in_reach = target.fewest_new_functions() <= MOST_NEW_FUNCTIONS
    if is_in_reach and not function.node.has_error and has_dialect(parsed.grammar):
        candidates = Candidates(Flow(Effects(Survey(parsed, function))), estimator, target, goal.added_lines).best()
        most = min(max(BYTES_MEASURED // len(parsed.data), 3), DRAFTS_MEASURED)
        for draft in islice(Search(estimator, target).drafts(candidates), most):
            outcome = measure_after(parsed, function, draft.steps)
            if outcome and goal.passes(outcome.function) and all(map(goal.new_passes, outcome.parts.values())):
                return _plan(parsed, function, draft.steps, outcome, goal)
    places = costliest_places(parsed, function)
    return Advice(plan=[], planned=None, costliest=places, advice=wording.no_plan_in_words(places))


def _plan(
    parsed: ParsedFile, function: ParsedFunction, steps: tuple[Refactoring, ...], outcome: Rewritten, goal: Goal
) -> Advice:
    # From the bottom up and from the inside out, no step moves the first line of a later one.
    ordered = sorted(steps, key=lambda step: (-step.extent[0], step.extent[1], isinstance(step, Extraction)))
    before = metrics_of(parsed, function)
    plan = [record_of(parsed, function, step, outcome.parts.get(step)) for step in ordered]
    shown = _decisive(before, outcome.function, goal)
    sentences = [wording.step_in_words(parsed, function, step) for step in ordered]
    words = wording.plan_in_words(sentences, before, outcome.function, shown, goal.is_verdict)
    return Advice(plan=plan, planned=outcome.function, costliest=[], advice=words)


def _decisive(before: Metrics, after: Metrics, goal: Goal) -> list[str]:
    """The metrics to show: cognitive complexity if it fell, and any other that fails even in simple code."""
    simplest = dict.fromkeys(before, 1.0)
    others = ("cyclomatic", "nesting", "length", "tokens")
    failing = [name for name in others if not goal.passes(simplest | {"tokens": before["tokens"], name: before[name]})]
    if "tokens" in failing:
        failing = [name for name in failing if name == "tokens" or not goal.passes(simplest | {name: before[name]})]
    shown = ["cognitive", *failing] if after["cognitive"] < before["cognitive"] else failing
    return shown or ["cyclomatic"]
