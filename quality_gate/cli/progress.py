"""Shows progress on standard error, once work has taken long enough to need it."""

import contextlib
import sys
import time
from collections.abc import Iterator

lazy import click

from quality_gate.progress import listener

QUIET_SECONDS = 0.5
SECONDS_BETWEEN_LOG_LINES = 10


class _StatusLine:
    """Rewritten in place on a terminal; now and then a new line in a log."""

    def __init__(self) -> None:
        self._live = sys.stderr.isatty()
        self._due = time.monotonic() + (QUIET_SECONDS if self._live else SECONDS_BETWEEN_LOG_LINES)
        self._width = 0

    def show(self, task: str, done: int, total: int) -> None:
        if time.monotonic() < self._due:
            return
        self._due = time.monotonic() + (0.1 if self._live else SECONDS_BETWEEN_LOG_LINES)
        text = f"{task}: {done:,} of {total:,}"
        click.echo(f"\r{text:<{self._width}}" if self._live else text, nl=not self._live, err=True)
        self._width = max(self._width, len(text))

    def clear(self) -> None:
        if self._live and self._width:
            click.echo(f"\r{' ' * self._width}\r", nl=False, err=True)


@contextlib.contextmanager
def showing_progress() -> Iterator[None]:
    line = _StatusLine()
    token = listener.set(line.show)
    try:
        yield
    finally:
        listener.reset(token)
        line.clear()
