"""Starts lizard early. Importing it is half of a hook's time, so a worker does that while git is being asked."""

from importlib import import_module
from typing import Self

from quality_gate.workers import Workers


class Engine:
    def __init__(self, workers: Workers | None = None) -> None:
        self.workers = workers or Workers(1)
        self._version = self.workers.submit(_load_lizard)

    @classmethod
    def for_a_command(cls) -> Self:
        """The process is ours, so the worker may be a fork of it. What both need is imported once, before that."""
        import_module("quality_gate.changes.versions")
        workers = Workers(1)
        workers.fork_first()
        return cls(workers)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.workers.__exit__()

    @property
    def version(self) -> str:
        """Waits for the worker."""
        return self._version.result()


def _load_lizard() -> str:
    for module in ("changes.versions", "collectors.product.measure", "collectors.product.structure"):
        import_module(f"quality_gate.{module}")
    return str(import_module("lizard").version)
