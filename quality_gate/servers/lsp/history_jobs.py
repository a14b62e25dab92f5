"""What the background process for history does. It may take minutes, so no diagnostic waits for it."""

import os
import sys
from functools import cache
from pathlib import Path

lazy from quality_gate.commands.explain.functions import FunctionRisk, function_risks, riskiest_functions
lazy from quality_gate.copies.index import CopyIndex
lazy from quality_gate.servers.open_projects import open_project

NICENESS = 5


def prepare(root: Path) -> None:
    """Indexes the code and ranks it, or the first long edit and the first hover would have to."""
    _give_way()
    opened = open_project(root)
    if head := opened.project.head:
        CopyIndex(opened.project.objects, opened.project.cache).search(head, [])
        _ = opened.ranked


def risks_in(root: Path, path: str) -> list[FunctionRisk]:
    _give_way()
    builder, _ = open_project(root).ranked
    files = [row for row, file in enumerate(builder.snapshot.files) if file.path == path]
    return function_risks(builder, riskiest_functions(builder, files))


@cache
def _give_way() -> None:
    if sys.platform != "win32":
        os.nice(NICENESS)
