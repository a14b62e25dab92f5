"""The result of `quality-gate explain`."""

from typing import Literal, TypedDict

from quality_gate.results.common import Author, CommitNote, LineRanges
from quality_gate.results.plan import Advice
from quality_gate.results.report import Coupling


class Measure(TypedDict):
    metric: str
    value: float | None
    """None is unknown. For a package, the mean over its files."""
    percentile: int | None
    """How many in a hundred of the files, or of the functions, have a better value."""
    words: str


class Factor(Measure):
    """A metric of the model."""

    share: float
    """Its part of -log(quality). The shares add up to 1, unless nothing counts against the subject."""


class IdentifierFactor(TypedDict):
    name: str
    factor: float


class Learnt(TypedDict):
    """What the repository's own past adds to a function: its `risk` is `model_risk` times `factor`."""

    model_risk: float
    factor: float
    """The product of the identifiers' factors and `rescaling`."""
    identifiers: list[IdentifierFactor]
    """Largest factor first."""
    rescaling: float
    """The same for all functions. It keeps the repository's total risk as it was."""


class Edit(TypedDict):
    """What scoring again with one better value gives, with all else as it is."""

    path: str
    function: str | None
    lines: LineRanges | None
    metric: str
    value: float
    target: float
    words: str
    gain: float
    """The share by which the risk of that file or function would fall."""


class Period(TypedDict):
    end: str
    """The last day of a quarter of a year, counted back from the commit."""
    changes: int
    fixes: int


class Part(TypedDict):
    path: str
    function: str | None
    lines: LineRanges | None
    sloc: int
    share: float
    """Of the subject's risk."""
    reasons: list[str]


class Explanation(Advice):
    """Only a tangled function has a plan."""

    schema_version: int
    repository: str
    commit: str
    notices: list[str]
    kind: Literal["package", "file", "function"]
    path: str
    function: str | None
    """With the kind "function", None is a stretch of code outside any function."""
    lines: LineRanges | None
    sloc: int
    rank: int | None
    among: int
    """How many of its kind are ranked."""
    quality: float | None
    risk: float | None
    share: float | None
    """Of all the fixes to expect in the repository."""
    reasons: list[str]
    mendable: list[Factor]
    history: list[Factor]
    """What no edit can mend."""
    learnt: Learnt | None
    """None for a file or a package, and where nothing was learnt."""
    others: list[Measure]
    """Measured, but not in the model."""
    edits: list[Edit]
    """The one that would help most; after a file's, that of the function to start with."""
    fixes: list[CommitNote]
    """Newest first."""
    changes: list[CommitNote]
    """Every commit that changed its code, through renames and moves, newest first."""
    changes_of: str | None
    """The function that `changes` is about: `function`, or a short one inside it that holds the line."""
    trend: list[Period]
    coupling: list[Coupling]
    main_authors: list[Author]
    parts: list[Part]
    """A package's files or a file's functions, riskiest first."""
