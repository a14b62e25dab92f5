"""Code that comes back as the main line lately had it was accepted then, so it gets warnings at most."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import chain
from typing import NamedTuple

from quality_gate.changes.units import MOSTLY, Texts, Unit, phrases_in, units_of
from quality_gate.changes.verdict import GATED
from quality_gate.changes.versions import Version, changed_files, sides_of
from quality_gate.collectors.files.blobs import Blob
from quality_gate.collectors.product.records import unqualified, without_numbers
from quality_gate.gate.comparison import Comparison
from quality_gate.gate.ledger import Ledger, Obstacle
from quality_gate.git.changes import changes_between, committed_files, recent_changes

DAYS = 90
VERSIONS = 30
_MORE_TOKENS = 1.1
_EXCUSED = ("new-in-tail", "worsened", "drift", "over-limit", "too-large")


class _Replaced(NamedTuple):
    """A version of a file that the main line had."""

    blob: str
    commit: str
    """The last commit to have it."""
    by: str
    """The commit that replaced it."""


def excuse_restored(comparison: Comparison, ledger: Ledger, main_line: str) -> None:
    """`main_line` is where the change's branch left it, since the branch's own commits are not accepted yet."""
    replaced = cache(partial(_replaced_versions, comparison, main_line))
    blobs = {file.after.path: file.after.blob for file in comparison.files if file.after}
    for finding in ledger.findings:
        if finding["level"] != "error" or finding["rule"] not in _EXCUSED:
            continue
        path, obstacle = finding["path"], ledger.obstacles.get(finding["key"])
        if obstacle:
            then = _restored_from(obstacle, replaced(path), comparison)
        else:
            then = next((each for each in replaced(path) if each.blob == blobs[path]), None)
        if then:
            finding["level"] = "warning"
            finding["message"] += f" It passes, since it restores the code of {then.commit[:10]}."


def _replaced_versions(comparison: Comparison, main_line: str, path: str) -> list[_Replaced]:
    objects = comparison.measurer.objects
    steps = recent_changes(objects, main_line, path, DAYS, VERSIONS)
    if comparison.base and comparison.base != main_line:
        steps.insert(0, (main_line, comparison.base))
    return [
        _Replaced(blob, commit, by)
        for commit, by in steps
        if (blob := committed_files(objects, commit, [path]).get(path))
    ]


def _restored_from(obstacle: Obstacle, versions: list[_Replaced], comparison: Comparison) -> _Replaced | None:
    """Code that is still there, or was only renamed or moved, never left: to write it again is to copy it."""
    unit, texts = obstacle.unit, comparison.texts
    if not (then := next((each for each in versions if _had(each, unit, obstacle.old, comparison)), None)):
        return None
    beside = (other for other in units_of(unit.version) if other.function is not unit.function)
    moved = (other for other in _written_by(then, comparison) if _place(other) != _place(unit))
    is_copy = any(_is_mostly_in(texts.phrases(unit), texts.phrases(other)) for other in chain(beside, moved))
    return None if is_copy else then


def _had(then: _Replaced, unit: Unit, before: Unit | None, comparison: Comparison) -> bool:
    texts = comparison.texts
    # Most versions lack the text that it gained, and need not be parsed.
    gained = texts.phrases(unit) - (texts.phrases(before) if before else frozenset())
    if gained and not _is_mostly_in(gained, phrases_in(comparison.measurer.read([then.blob]).get(then.blob, b""))):
        return False
    blob = Blob(unit.version.path, then.blob)
    earlier = units_of(Version(blob.path, blob.id, comparison.measurer.measure([blob])[blob.key]))
    return any(_place(old) == _place(unit) and _is_no_more_than(unit, old, texts) for old in earlier)


def _written_by(step: _Replaced, comparison: Comparison) -> Iterator[Unit]:
    measurer = comparison.measurer
    diffs = changes_between(measurer.objects, step.commit, step.by)
    blobs = [new for diff in diffs if (new := sides_of(diff, comparison.selection)[1])]
    for file in changed_files(((None, blob) for blob in blobs), measurer.measure(blobs)):
        yield from units_of(file.after)


def _place(unit: Unit) -> tuple[str, str | None]:
    return unit.version.path, unit.name and unqualified(without_numbers(unit.name))


def _is_no_more_than(unit: Unit, old: Unit, texts: Texts) -> bool:
    """Names in it may have to follow what changed meanwhile, which can take a few more tokens."""
    most = {**old.metrics, "tokens": old.metrics["tokens"] * _MORE_TOKENS}
    is_within = all(unit.metrics[name] <= most[name] for name in GATED)
    return is_within and _is_mostly_in(texts.phrases(unit), texts.phrases(old))


def _is_mostly_in(phrases: frozenset[int], others: frozenset[int]) -> bool:
    return len(phrases & others) > MOSTLY * len(phrases)
