"""Pieces that several results share."""

from typing import Literal, TypedDict

HistoryState = Literal["complete", "shallow", "partial", "none"]
LineRanges = list[tuple[int, int]]
"""First and last lines, from 1, with both ends included."""


class Skipped(TypedDict):
    path: str
    reason: str


class Place(TypedDict):
    path: str
    function: str | None
    """The one that has most of the lines. None outside functions."""
    lines: tuple[int, int]


class CommitNote(TypedDict):
    commit: str
    date: str
    title: str


class Author(TypedDict):
    name: str | None
    """None when names are left out."""
    share: float
    active: bool
