"""SZZ: links each fix to the commit that introduced its bug (Kamei et al., section III-C)."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Literal, NamedTuple

from quality_gate.collectors.history.edits import unpack_edits
from quality_gate.collectors.history.fixes import Fix
from quality_gate.collectors.history.lines import origins
from quality_gate.collectors.history.masking import code_lines
from quality_gate.collectors.history.timeline import History
from quality_gate.git.objects import Objects
from quality_gate.languages import language_of


class Bug(NamedTuple):
    fix: int
    introduced_by: tuple[int, ...]
    """Empty if the fix could not be linked."""
    files: tuple[int, ...]
    """The `Version.file` of each product file that the fix changed."""
    group: int
    """Shared by the commits of one merged branch, which mend one bug."""
    basis: Literal["message", "changed lines", "nearby lines"] | None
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
    """One for each fix, in the order of `fixes`."""
    versions = history.versions
    changed = {
        n: [versions[v] for v in history.versions_of(n) if versions[v].code and is_product(versions[v].path)]
        for n in fixes
    }
    starts = {}
    for made in changed.values():
        for version in made:
            if version.links and version.links[0][1]:
                starts.setdefault(version.links[0][0], []).append(version)
    found = {n: {} for n in fixes}
    for numbers in history.versions_by_file().values():
        blobs = (
            objects.read([versions[n].blob for n in numbers if n in starts])
            if any(n in starts for n in numbers)
            else None
        )
        for number, marks in origins(history, numbers, starts) if blobs else ():
            for version in starts[number]:
                text = code_lines(blobs.get(versions[number].blob, b""), language_of(version.path))
                for start, count, _, _ in unpack_edits(version.links[0][1]):
                    for line in range(start, start + count) if count else range(max(start - 1, 0), start + 1):
                        if line < min(len(text), len(marks)) and text[line].strip() and marks[line] >= 0:
                            found[version.commit].setdefault((bool(count), marks[line]), {}).setdefault(
                                number, []
                            ).append(line)
    bugs = []
    for n, fix in fixes.items():
        best = max(found[n], default=None)
        files = tuple(v.file for v in changed[n])
        basis = best and ("changed lines" if best[0] else "nearby lines")
        bugs.append(Bug(n, best[1:] if best else (), files, fix.group, basis, found[n].get(best, {})))
    return bugs
