"""`quality-gate check`, from its options to a result."""

from collections.abc import Sequence
from pathlib import Path

from quality_gate.gate.checking import check_scope
from quality_gate.gate.scope import choose_scope
from quality_gate.git.repository import Repository
from quality_gate.results.check import Check


def run_check(
    files: Sequence[Path] = (),
    *,
    staged: bool = False,
    base: str | None = None,
    tip: str | None = None,
    warn_only: bool = False,
) -> Check:
    repository = Repository()
    return check_scope(repository, choose_scope(repository, files, staged, base, tip), warn_only)
