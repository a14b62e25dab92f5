"""`check` as hooks call it. Importing click to read so little would take a sixth of their time."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from quality_gate.cli.exits import EXIT_CODES, exit_code_of
from quality_gate.cli.output import Output
from quality_gate.cli.progress import showing_progress
from quality_gate.importing import import_alone
lazy from quality_gate.commands.check.run import run_check


def run_as_a_hook(arguments: Sequence[str]) -> int | None:
    """None if there is any option but a leading `--staged`."""
    staged = list(arguments[:1]) == ["--staged"]
    names = arguments[1:] if staged else arguments
    if any(name.startswith("-") for name in names):
        return None
    import_alone("tempfile")
    return exit_code_of(lambda: check(Output("check", [("terminal", None)]), list(map(Path, names)), staged=staged))


def check(output: Output, paths: Sequence[Path], **options: Any) -> int:
    with showing_progress():
        result = run_check(paths, **options)
    output.write(result)
    return EXIT_CODES[result["verdict"]]
