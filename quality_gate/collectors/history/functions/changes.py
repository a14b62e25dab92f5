"""Lists the commits that changed a function's code, back to the one that brought it."""

from collections.abc import Iterator

from quality_gate.collectors.history.commits.timeline import History
from quality_gate.collectors.history.commits.version import UNKNOWN, PastVersion
from quality_gate.collectors.history.functions.in_place import edited_in_place, shifted
from quality_gate.collectors.history.functions.occurrences import Occurrence, OldFiles, Position
from quality_gate.collectors.history.functions.predecessors import predecessor_anywhere, predecessor_in
from quality_gate.collectors.history.patches.edits import unpack_edits
from quality_gate.git.objects import Objects
from quality_gate.storage.cache import Cache, digest, pack, unpack
from quality_gate.storage.code_digest import code_digest
lazy from quality_gate.syntax.parsing import parse_file
lazy from quality_gate.syntax.sameness.atoms import atoms_of

# What a formatter may add or remove. Only a parse can tell whether it mattered.
_PUNCTUATION = b'(){},;\\"'


def changes_of_function(history: History, objects: Objects, cache: Cache, tip: int, place: Position) -> list[int]:
    """The commits, each once. `place` is in the version `tip`."""
    space, key = digest("changes", code_digest(__name__)), digest(history.name_of(tip), place)
    # What a partial clone lacks of old files is not in the key.
    packed = cache.get(space, key) if history.state == "complete" else None
    if packed is None:
        with objects.reader() as read:
            numbers = set(_changing_versions(history, OldFiles(history.versions, read), tip, place))
        packed = pack([(history.graph.ids[history.versions[n].commit], history.versions[n].path) for n in numbers])
        cache.save(space, [(key, packed)] if history.state == "complete" else [])
    found = (
        number
        for id, path in unpack(packed)
        for number in history.versions_of(history.graph.numbers[id])
        if history.versions[number].path == path
    )
    return sorted({history.versions[history.repeats.get(number, number)].commit for number in found})


def _changing_versions(history: History, files: OldFiles, tip: int, place: Position) -> Iterator[int]:
    waiting = {tip: place}
    while waiting:
        number = max(waiting)
        version, place = history.versions[number], waiting.pop(number)
        if version.commit == UNKNOWN:
            continue
        files.forget_after(number)
        is_merge = not history.commits[version.commit].counted
        found = [
            _step_back(files, number, place, link) or _search(history, files, number, place, link[0])
            for link in version.links
        ]
        steps = list(filter(None, found or [_search(history, files, number, place, None)]))
        waiting = {earlier: old_place for earlier, old_place, _ in steps} | waiting
        if not steps or (steps[0][2] and not is_merge):
            yield number


type _StepBack = tuple[int, Position, bool]
"""An earlier version, the function's place in it, and whether its code was different."""


def _step_back(files: OldFiles, number: int, place: Position, link: tuple[int, bytes | None]) -> _StepBack | None:
    """Within its own file. None if the function is not there under the same signature."""
    earlier, packed = link
    edits = unpack_edits(packed or b"")
    if packed is not None and not _may_hide_a_change(files.versions[number]) and (old_place := shifted(place, edits)):
        return earlier, old_place, False
    new_file, old_file = files.get(number), files.get(earlier)
    if not (new_file and old_file):
        # This clone lacks the rest of its history.
        return earlier, place, False
    new = Occurrence(new_file, place)
    old = edited_in_place(new, old_file, edits) if packed is not None else None
    if old is None and (parsed := new.parsed()):
        new, old = parsed, predecessor_in(parsed, old_file)
    return (earlier, old.place, _differ(old, new)) if old else None


def _search(history: History, files: OldFiles, number: int, place: Position, earlier: int | None) -> _StepBack | None:
    file = files.get(number)
    new = Occurrence(file, place).parsed() if file else None
    old = predecessor_anywhere(history, files, new, earlier) if new else None
    return (old.file.version, old.place, _differ(old, new)) if old and new else None


def _may_hide_a_change(version: PastVersion) -> bool:
    """The edits leave out lines that changed in white space alone, which can be in a string or end a block."""
    written = sum(edit[3] for edit in unpack_edits(version.links[0][1] or b""))
    return bool(version.code) and written != version.added


def _differ(old: Occurrence, new: Occurrence) -> bool:
    if old.text.translate(None, _PUNCTUATION) != new.text.translate(None, _PUNCTUATION):
        return True
    if _dedented(old) == _dedented(new):
        return False
    return _tree(old) != _tree(new)


def _dedented(function: Occurrence) -> list[bytes]:
    lines = [line.rstrip() for line in function.lines if line.strip()]
    indent = lines[0][: len(lines[0]) - len(lines[0].lstrip())] if lines else b""
    return [line.removeprefix(indent) for line in lines]


def _tree(function: Occurrence) -> object:
    """What the strict equality compares, less comments and docstrings. Without a grammar, its text."""
    parsed = parse_file(function.file.path, function.file.data)
    found = parsed.function_at(function.place.head + 1) if parsed else None
    if not parsed or found is parsed.outside:
        return function.text
    return [atom.key for atom in atoms_of(parsed, found) if parsed.code[atom.start : atom.end].strip()]
