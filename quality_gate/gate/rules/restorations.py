"""Code that comes back as the main line lately had it was accepted then, so it gets warnings at most."""

from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

from quality_gate.changes.units import MOSTLY, Texts, Unit, phrases_in, units_of
from quality_gate.changes.verdict import GATED
from quality_gate.changes.versions import Version, changed_files, sides_of
from quality_gate.collectors.files.blobs import Blob
from quality_gate.collectors.product.records import without_numbers
from quality_gate.gate.comparison import Comparison
from quality_gate.gate.ledger import Ledger
from quality_gate.git.changes import changes_between, committed_files, recent_changes

DAYS = 90
VERSIONS = 10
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
        for then in replaced(path):
            if _comes_back(obstacle.unit, then, comparison) if obstacle else then.blob == blobs[path]:
                finding["level"] = "warning"
                finding["message"] += f" It passes, since it restores the code of {then.commit[:10]}."
                break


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


def _comes_back(unit: Unit, then: _Replaced, comparison: Comparison) -> bool:
    """Code that was only renamed or moved never left, so to write it again is to copy it."""
    texts = comparison.texts
    # Most versions lack much of its text, and need not be parsed.
    if not _is_mostly_in(texts.phrases(unit), phrases_in(comparison.measurer.read([then.blob]).get(then.blob, b""))):
        return False
    blob = Blob(unit.version.path, then.blob)
    earlier = units_of(Version(blob.path, blob.id, comparison.measurer.measure([blob])[blob.key]))
    if not any(_place(old) == _place(unit) and _is_no_more_than(unit, old, texts) for old in earlier):
        return False
    elsewhere = (other for other in _written_by(then, comparison) if _place(other) != _place(unit))
    return not any(_is_mostly_in(texts.phrases(unit), texts.phrases(other)) for other in elsewhere)


def _written_by(step: _Replaced, comparison: Comparison) -> Iterator[Unit]:
    measurer = comparison.measurer
    diffs = changes_between(measurer.objects, step.commit, step.by)
    blobs = [new for diff in diffs if (new := sides_of(diff, comparison.selection)[1])]
    for file in changed_files(((None, blob) for blob in blobs), measurer.measure(blobs)):
        yield from units_of(file.after)


def _place(unit: Unit) -> tuple[str, str | None]:
    return unit.version.path, unit.name and without_numbers(unit.name)


def _is_no_more_than(unit: Unit, old: Unit, texts: Texts) -> bool:
    """Names in it may have to follow what changed meanwhile, which can take a few more tokens."""
    most = {**old.metrics, "tokens": old.metrics["tokens"] * _MORE_TOKENS}
    is_within = all(unit.metrics[name] <= most[name] for name in GATED)
    return is_within and _is_mostly_in(texts.phrases(unit), texts.phrases(old))


def _is_mostly_in(phrases: frozenset[int], others: frozenset[int]) -> bool:
    return len(phrases & others) > MOSTLY * len(phrases)
