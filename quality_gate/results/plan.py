"""How to simplify a function. Every line number is of the text as it is, before any step."""

from typing import Literal, TypedDict

type StepKind = Literal[
    "extract",
    "extract-and-return",
    "extract-with-exits",
    "extract-expression",
    "guard-clause",
    "merge-conditions",
    "drop-else",
]
type Exit = Literal["return", "break", "continue", "yield", "await"]


class Step(TypedDict):
    kind: StepKind
    lines: tuple[int, int]
    """The statements or the expression to move, or the whole `if` to rewrite."""
    inputs: list[str]
    outputs: list[str]
    """The variables that the new function takes and returns."""
    exits: list[Exit]
    """How else than at their end the moved lines are left, or paused. For a guard clause, the jump to add."""
    relayed: list[Exit]
    """The exits that the caller has to make when the new function tells it to."""
    expression: str | None
    """The text of an expression to move."""
    unindented: tuple[int, int] | None
    """The lines that a rewritten `if` leaves a level less deep."""
    text: str
    """The step in words."""
    new_function: dict[str, float] | None
    """The metrics of the function that this step makes, once all steps are done."""


class CostlyPlace(TypedDict):
    lines: tuple[int, int]
    what: str
    cognitive: int
    """What it adds to the function's cognitive complexity, with all that it holds."""


class Advice(TypedDict):
    plan: list[Step]
    """In the order in which to do them. Empty if no plan is needed, or none was found."""
    planned: dict[str, float] | None
    """The function's metrics, measured with the plan carried out."""
    costliest: list[CostlyPlace]
    """Only where no plan was found."""
    advice: list[str]
    """All of this in words, a line each."""


def no_advice() -> Advice:
    return Advice(plan=[], planned=None, costliest=[], advice=[])
