"""What a commit message says. This is apart from the rules that read one, which are slow to import."""

from typing import NamedTuple


class Reading(NamedTuple):
    fix: str
    """Why the message tells of a fix. Empty if it does not."""
    refactoring: bool
    reformat: bool
    title: str
    """The subject or, for a merged pull request, its title."""
    issues: tuple[str, ...]
    doubtful_issues: tuple[str, ...]
    blames: tuple[str, ...]
    """Hashes, or their starts, that the message names as the cause."""
    picked_from: str
