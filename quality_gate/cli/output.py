"""`--format` and `-o`, the same for every command."""

import functools
import os
import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

lazy import click

from quality_gate.errors import UserError
from quality_gate.reporters import SUFFIXES, formats_of, render
lazy from quality_gate.storage.files import write_atomically

# Tables are drawn with it, and the encodings of Windows' pipes lack it.
RULE = "\N{BOX DRAWINGS LIGHT HORIZONTAL}"
_STYLE = re.compile(r"\x1b\[[;?0-9]*[a-zA-Z]")


class Output(NamedTuple):
    """Where a command's result goes, and in which formats."""

    command: str
    targets: list[tuple[str, Path | None]]
    """Each format with its file, or with None for standard output."""

    @property
    def formats(self) -> set[str]:
        return {format_name for format_name, _ in self.targets}

    def write(self, result: Mapping[str, Any], page: Mapping[str, Any] | None = None) -> None:
        """A `page` holds more than the result, and goes to HTML alone."""
        for format_name, path in self.targets:
            pieces = render(self.command, format_name, page if page and format_name == "html" else result)
            coloured = path is None and sys.stdout.isatty() and not os.environ.get("NO_COLOR")
            if format_name == "terminal" and not coloured:
                pieces = (_STYLE.sub("", piece) for piece in pieces)
            if path is None:
                _print(format_name, pieces)
            else:
                write_atomically(path, pieces)
                click.echo(f"Wrote {click.format_filename(path)}", err=True)


def _print(format_name: str, pieces: Iterable[str]) -> None:
    encoding = sys.stdout.encoding if format_name == "terminal" else "utf-8"
    if not RULE.encode(encoding, "ignore"):
        pieces = (piece.replace(RULE, "-") for piece in pieces)
    sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace", newline="")  # type: ignore[union-attr]
    sys.stdout.writelines(pieces)
    sys.stdout.flush()


def output_options(command: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Adds the two options, and hands the command one `output` argument in their place."""

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        @click.option("--format", "format_name", type=click.Choice(formats_of(command)), help="What to write.")
        @click.option(
            "-o",
            "--output",
            "files",
            multiple=True,
            type=click.Path(dir_okay=False, readable=False),
            metavar="[FORMAT=]FILE",
            help="Where to write it; the extension implies the format. Repeat for several; - is the screen.",
        )
        @functools.wraps(function)
        def with_output(format_name: str | None, files: Sequence[str], **options: Any) -> Any:
            targets = [_target(command, format_name, file) for file in files or ["-"]]
            return function(output=Output(command, targets), **options)

        return with_output

    return decorate


def _target(command: str, chosen: str | None, file: str) -> tuple[str, Path | None]:
    known = formats_of(command)
    prefix, _, rest = file.partition("=")
    if prefix in known and rest:
        chosen, file = prefix, rest
    if file == "-":
        return chosen or "terminal", None
    format_name = chosen or SUFFIXES.get(Path(file).suffix.lower())
    if format_name not in known:
        raise UserError(f"'{file}' names no format of `{command}`. Add --format with one of: {', '.join(known)}.")
    return format_name, Path(file)
