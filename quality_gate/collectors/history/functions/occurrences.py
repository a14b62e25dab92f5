"""A function as it stood in one version of a file."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from quality_gate.collectors.history.commits.versions import Versions
from quality_gate.collectors.product.records import Function, without_numbers
from quality_gate.languages import language_of
from quality_gate.syntax.scanning.lines import signature_in, words_and_operators_in
from quality_gate.syntax.scanning.masking import code_lines
from quality_gate.syntax.text import QUOTES, WHITE_SPACE
lazy from quality_gate.collectors.product.measure import measure


class OldFiles:
    """Reads each version at most once, and parses it only when its functions are asked for."""

    def __init__(self, versions: Versions, read: Callable[[str], bytes | None]) -> None:
        self.versions, self._read = versions, read
        self._files: dict[int, OldFile | None] = {}

    def get(self, number: int) -> OldFile | None:
        """None for a deletion, and for what this clone lacks."""
        if number not in self._files:
            version = self.versions[number]
            data = self._read(version.blob) if version.blob and language_of(version.path) else None
            self._files[number] = None if data is None else OldFile(number, version.path, data)
        return self._files[number]

    def forget_after(self, number: int) -> None:
        self._files = {other: file for other, file in self._files.items() if other <= number}


@dataclass(eq=False)
class OldFile:
    version: int
    path: str
    data: bytes

    @cached_property
    def lines(self) -> list[bytes]:
        return self.data.split(b"\n")

    @cached_property
    def functions(self) -> list[Occurrence]:
        found = measure(self.path, self.data, gated_only=True, forced=True).functions
        return [Occurrence(self, Position.of(function), function.fingerprint) for function in found]


@dataclass(frozen=True)
class Position:
    """A function's name and lines in one version of a file. Lines count from 0."""

    name: str
    start: int
    head: int
    """The line of its name."""
    end: int
    """The line after its last."""

    @classmethod
    def of(cls, function: Function) -> Position:
        name, start = without_numbers(function.name), function.start - 1
        return cls(name, start, start + function.decorator_lines, function.end)

    @property
    def own_name(self) -> str:
        return self.name.rpartition(".")[2]


@dataclass(eq=False)
class Occurrence:
    file: OldFile
    place: Position
    fingerprint: int | None = None
    """Known only from a parse."""

    @cached_property
    def lines(self) -> list[bytes]:
        """Without comments and docstrings."""
        language = language_of(self.file.path)
        assert language
        return code_lines(b"\n".join(self.file.lines[self.place.start : self.place.end]) + b"\n", language)[:-1]

    @cached_property
    def text(self) -> bytes:
        """Its code without white space."""
        return b"".join(self.lines).translate(QUOTES, WHITE_SPACE)

    @cached_property
    def signature(self) -> bytes:
        """From the line of its name to the bracket that closes its parameters."""
        text = b"".join(self.lines[self.place.head - self.place.start :][:40]).translate(None, WHITE_SPACE)
        return signature_in(text, self.place.own_name.encode())

    @cached_property
    def phrases(self) -> Counter[tuple[bytes, bytes]]:
        return Counter(pairwise(words_and_operators_in(b"\n".join(self.lines))))

    def likeness(self, other: Occurrence) -> float:
        """The share of their pairs of words that two functions have in common, from 0 to 1."""
        if (
            self.fingerprint is not None
            and self.fingerprint == other.fingerprint
            and self.place.name == other.place.name
        ):
            return 1
        return 2 * (self.phrases & other.phrases).total() / (self.phrases.total() + other.phrases.total() or 1)

    def parsed(self) -> Occurrence | None:
        """As the parse of its file has it."""
        around = [other for other in self.file.functions if other.place.start <= self.place.head < other.place.end]
        named = [other for other in around if other.place.own_name == self.place.own_name]
        return named[-1] if named else None
