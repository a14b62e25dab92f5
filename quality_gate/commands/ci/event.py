"""What started a CI job, in the same terms for each service."""

from dataclasses import dataclass
from enum import Enum, auto


class Trigger(Enum):
    REQUEST = auto()
    """A pull or merge request, or its turn in a merge queue."""
    PUSH = auto()
    """Of a branch."""
    TAG = auto()
    DELETION = auto()
    OTHER = auto()
    """A run by hand, on a schedule, or by another job."""


@dataclass(frozen=True)
class Event:
    trigger: Trigger
    tip: str = "HEAD"
    """For a request it is the head, not the trial merge that is checked out: services show the head's lines."""
    base: str | None = None
    """The commit that a request goes into, or that a pushed branch was at."""
    target_branch: str | None = None
    """The branch of `origin` that a request goes into, where that may have moved on from `base`."""
    branch: str | None = None
    default_branch: str | None = None


def commit_or_none(commit: str | None) -> str | None:
    """Services write zeros where there is no commit."""
    return commit if commit and commit.strip("0") else None
