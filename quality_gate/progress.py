"""Lets long work say how far it is, without knowing who listens."""

from collections.abc import Callable
from contextvars import ContextVar

type Listener = Callable[[str, int, int], None]

listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def announce(task: str, done: int, total: int) -> None:
    if listen := listener.get():
        listen(task, done, total)
