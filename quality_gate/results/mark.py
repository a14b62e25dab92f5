"""The result of `quality-gate mark`."""

from typing import Literal, TypedDict

from quality_gate.results.report import MarkResult

Action = Literal["mark", "remove", "list"]


class Marks(TypedDict):
    schema_version: int
    action: Action
    file: str
    """Where the marks are kept, from the root."""
    notices: list[str]
    marks: list[MarkResult]
    """Those that were made, removed or asked for."""
