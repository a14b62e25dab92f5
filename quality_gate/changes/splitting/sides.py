"""One side of a changed file, as the lines of each of its functions."""

from collections import defaultdict
from functools import cache, cached_property
from itertools import pairwise

from quality_gate.changes.units import Unit, owners_of, units_of
from quality_gate.changes.versions import Version
from quality_gate.syntax.model import ParsedFile, ParsedFunction
from quality_gate.syntax.parsing import parse_file
from quality_gate.syntax.same_code import BARE_RETURN
from quality_gate.syntax.sameness.atoms import Atom, atoms_of
from quality_gate.syntax.sameness.surroundings import Surroundings, scopes_of, surroundings_of
from quality_gate.syntax.scanning.lines import names_in

type AtomKey = tuple[bytes, str]
type AtomsByLine = dict[int, tuple[AtomKey, ...]]
"""What counts on each line that has any, by its number from 1, in order."""


def trusted_parse(path: str, data: bytes) -> ParsedFile | None:
    """None also where an error hides code, or where git would number the lines differently."""
    parsed = None if BARE_RETURN.search(data) else parse_file(path, data)
    return None if parsed is None or parsed.fault else parsed


class Side:
    """A file before or after a change. Without a tree, lines count as written, but for empty ones between functions."""

    def __init__(self, version: Version, file: int, data: bytes, parsed: ParsedFile | None) -> None:
        self.version, self.parsed = version, parsed
        self.text = data.split(b"\n")
        self.units = units_of(version, file)
        self._functions = {function.name: function for function in parsed.functions} if parsed else {}
        self.lines = cache(self._lines)

    def function(self, unit: Unit) -> ParsedFunction | None:
        if not self.parsed:
            return None
        return self._functions[unit.name] if unit.name else self.parsed.outside

    def source(self, unit: Unit) -> list[bytes]:
        """With its comments and the functions in it."""
        return self.text[unit.function.start - 1 : unit.function.end] if unit.name else self.text

    def phrases(self, unit: Unit) -> set[tuple[bytes, bytes]]:
        """Each pair of words that follow each other."""
        return set(pairwise(names_in(b" ".join(self.source(unit)))))

    def surroundings(self, unit: Unit) -> Surroundings:
        if self.parsed and (function := self.function(unit)):
            return surroundings_of(self.parsed, function)
        return Surroundings((unit.name or "").rpartition(".")[0])

    def scopes(self, unit: Unit) -> str:
        function = self.function(unit)
        return scopes_of(self.parsed, function) if self.parsed and function else ""

    def parameters(self, unit: Unit) -> list[bytes]:
        if self.parsed and (function := self.function(unit)):
            return [b"".join(self.parsed.code[slice(*node.byte_range)].split()) for node in function.parameters]
        return [b""] * int(unit.metrics["parameters"])

    def is_code(self, line: int) -> bool:
        return self.version.measurement.holds_code(line)

    def _lines(self, unit: Unit, nameless: bool = False) -> AtomsByLine:
        """Its own, without those of the functions in it. `nameless` blanks its name, for one that was renamed."""
        if not (self.parsed and (function := self.function(unit))):
            return self._written_lines.get(id(unit.function), {})
        name = function.name_node.byte_range if nameless and function.name_node else (0, 0)
        found: dict[int, list[AtomKey]] = defaultdict(list)
        for atom in atoms_of(self.parsed, function, own_only=True):
            if not atom.function:
                for line, key in enumerate(self._parts(atom), self.parsed.line_at(atom.start)):
                    if key:
                        found[line].append((b"", atom.shape) if name[0] <= atom.start < name[1] else key)
        return {line: tuple(found[line]) for line in sorted(found)}

    def _parts(self, atom: Atom) -> list[AtomKey | None]:
        """A part for each line that it spans."""
        assert self.parsed
        breaks = self.parsed.data.count(b"\n", atom.start, atom.end - 1)
        if not breaks:
            return [atom.key]
        if atom.text.count(b"\n") == breaks:
            return [(line, atom.shape) for line in atom.text.split(b"\n")]
        # Its spelling has other lines than are written, so each of those answers for all of it.
        shape, has_empty_lines = f"{atom.shape} {hash(atom.text)}", b"\n\n" in atom.text
        written = self.parsed.data[atom.start : atom.end].removesuffix(b"\n").split(b"\n")
        return [(line.strip(), shape) if has_empty_lines or line.strip() else None for line in written]

    @cached_property
    def _written_lines(self) -> dict[int, AtomsByLine]:
        found: dict[int, AtomsByLine] = defaultdict(dict)
        for number, (text, owner) in enumerate(zip(self.text, owners_of(self.version), strict=False), 1):
            if text.strip() or owner is not self.version.measurement.outside or self.is_code(number):
                found[id(owner)][number] = ((text.removesuffix(b"\r"), ""),)
        return found
