"""SZZ: links each fix to the commit that introduced its bug (Kamei et al., section III-C)."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from quality_gate.collectors.history.commits.fixes import Fix, code_changes
from quality_gate.collectors.history.commits.timeline import History
from quality_gate.collectors.history.commits.version import UNKNOWN, PastVersion
from quality_gate.collectors.history.lines.origins import origins
from quality_gate.collectors.history.lines.tracing import LineMarks
from quality_gate.collectors.history.patches.edits import unpack_edits
from quality_gate.collectors.history.szz.suspects import FixEvidence, Suspect, code_edits, score
from quality_gate.git.objects import Objects
from quality_gate.languages import language_of
from quality_gate.progress import announce
from quality_gate.results.bugs import Basis
from quality_gate.syntax.scanning.masking import code_lines

# How many files are held in memory, before and after their fixes, is limited by their lines.
LINES_A_BATCH = 500_000

type Repairs = Mapping[int, Sequence[PastVersion]]
"""By fix: the versions that it made, of the files in which to look for the bug."""


class Bug(NamedTuple):
    """A fix, with the commits that SZZ blames for what it mended."""

    fix: int
    introduced_by: tuple[int, ...]
    """Empty if the fix could not be linked."""
    files: tuple[int, ...]
    """The `PastVersion.file` of each product file that the fix changed."""
    group: int
    """Shared by the commits of one merged branch, which mend one bug."""
    basis: Basis | None
    lines: Mapping[int, list[int]]
    """The lines, from 0, that point at `introduced_by`, in each version that the fix started from."""


def find_bugs(
    history: History,
    fixes: Mapping[int, Fix],
    objects: Objects,
    is_product: Callable[[str], bool],
    *,
    blame_only: bool = False,
) -> list[Bug]:
    """One for each fix, in the order of `fixes`. `alignment.align_as_blame` should have seen the history."""
    repairs = {fix: code_changes(history, fix, is_product) for fix in fixes}
    return link_repairs(history, fixes, repairs, objects, blame_only=blame_only)


def link_repairs(
    history: History, fixes: Mapping[int, Fix], repairs: Repairs, objects: Objects, *, blame_only: bool
) -> list[Bug]:
    """Links the fixes that `repairs` has."""
    ids, imported = sorted(history.graph.ids), imported_lines(history, repairs)
    bugs = []
    for number, evidence in gather_evidence(history, repairs, objects).items():
        files = tuple(version.file for version in repairs[number])
        named = () if blame_only else _named(history, number, ids)
        guilty = named or _likeliest(history, fixes, number, evidence, imported[number])
        suspects = [evidence.suspects.get(commit, Suspect()) for commit in guilty]
        basis = "message" if named else _basis(suspects)
        bugs.append(Bug(number, guilty, files, fixes[number].group, basis, _lines(suspects)))
    return bugs


def gather_evidence(history: History, repairs: Repairs, objects: Objects) -> dict[int, FixEvidence]:
    evidence = {fix: FixEvidence() for fix in repairs}
    done, total = 0, sum(map(len, repairs.values()))
    for batch in _batches(_with_origins(history, repairs)):
        # git rebuilds one file's versions fastest one after another.
        batch.sort(key=lambda repair: repair[0].file)
        blobs = [(history.versions[version.links[0][0]].blob, version.blob) for version, _ in batch]
        contents = objects.read(list(dict.fromkeys(blob for pair in blobs for blob in pair if blob)))
        for (version, marks), (old, new) in zip(batch, blobs, strict=True):
            if old in contents and (not new or new in contents):
                _examine(evidence[version.commit], version, marks, contents[old], contents.get(new, b""))
        done += len(batch)
        announce("Linking fixes", done, total)
    return evidence


def _with_origins(history: History, repairs: Repairs) -> Iterator[tuple[PastVersion, LineMarks]]:
    """Each repair, with the origins of the version that it started from."""
    made_from: dict[int, list[PastVersion]] = {}
    for version in (version for versions in repairs.values() for version in versions):
        if version.links and version.links[0][1] is not None:
            made_from.setdefault(version.links[0][0], []).append(version)
    for number, marks in origins(history, made_from, of_code=True):
        yield from ((version, marks) for version in made_from[number])


def _batches(repairs: Iterator[tuple[PastVersion, LineMarks]]) -> Iterator[list[tuple[PastVersion, LineMarks]]]:
    batch, lines = [], 0
    for repair in repairs:
        batch.append(repair)
        lines += len(repair[1])
        if lines > LINES_A_BATCH:
            yield batch
            batch, lines = [], 0
    yield batch


def _examine(evidence: FixEvidence, version: PastVersion, marks: LineMarks, before: bytes, after: bytes) -> None:
    (earlier, packed), language = version.links[0], language_of(version.path)
    assert language
    old, new = code_lines(before, language), code_lines(after, language)
    if edits := code_edits(old, new, unpack_edits(packed or b""), indents_matter=language.name == "python"):
        evidence.add(earlier, marks, old, new, edits)


def imported_lines(history: History, repairs: Repairs) -> dict[int, Counter[int]]:
    """For each fix, the lines that its files arrived with, by commit. Those that were moved in do not count."""
    imports: dict[int, Counter[int]] = defaultdict(Counter)
    for version in history.versions:
        if version.added and not version.links:
            imports[version.file][version.commit] += version.added - version.lines_moved_in
    return {fix: sum((imports[file] for file in {v.file for v in own}), Counter()) for fix, own in repairs.items()}


def _named(history: History, fix: int, ids: list[str]) -> tuple[int, ...]:
    """The ancestors that the message blames. The start of a hash must fit one of the sorted `ids` only."""
    named = []
    for start in history.commits[fix].reading.blames:
        first = bisect_left(ids, start)
        fitting = [history.graph.numbers[id] for id in ids[first : first + 2] if id.startswith(start)]
        if len(fitting) == 1 and fitting[0] != fix and history.graph.is_ancestor(fitting[0], fix):
            named += fitting
    return tuple(dict.fromkeys(named))


def _likeliest(
    history: History, fixes: Mapping[int, Fix], fix: int, evidence: FixEvidence, imported: Counter[int]
) -> tuple[int, ...]:
    def could_be_guilty(commit: int) -> bool:
        if commit in fixes and fixes[commit].group == fixes[fix].group:
            return False
        opened = fixes[fix].opened
        return commit == UNKNOWN or opened is None or history.commits[commit].written <= opened

    def rank(commit: int) -> tuple[float, str]:
        return round(score(evidence.signs(history, fix, commit, imported[commit])), 9), history.commits[commit].id

    best = max(filter(could_be_guilty, evidence.suspects), key=rank, default=UNKNOWN)
    return () if best == UNKNOWN else (best,)


def _basis(suspects: list[Suspect]) -> Basis | None:
    if not suspects:
        return None
    return "changed lines" if suspects[0].changed else "nearby lines"


def _lines(suspects: list[Suspect]) -> dict[int, list[int]]:
    lines: dict[int, list[int]] = {}
    for suspect in suspects:
        for version, own in (suspect.changed or suspect.nearby).items():
            lines[version] = sorted({*lines.get(version, ()), *own})
    return lines
