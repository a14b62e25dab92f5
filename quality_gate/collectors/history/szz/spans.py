"""Where and when a bug lived: the commits that hold it, and its lines as they were first written."""

from collections.abc import Iterable, Sequence

from quality_gate.collectors.history.commits.timeline import History
from quality_gate.collectors.history.commits.version import PastVersion
from quality_gate.collectors.history.lines.origins import leaves_code_alone
from quality_gate.collectors.history.patches.edits import unpack_edits
from quality_gate.collectors.history.szz.introducers import Bug
from quality_gate.sequences import EditRange


def bugs_at(history: History, bugs: Iterable[Bug], commit: int) -> list[Bug]:
    """Those that a commit's ancestors introduced and did not fix (Kamei et al., Figure 3)."""
    ancestors = {commit}
    for number in range(commit, -1, -1):
        if number in ancestors:
            ancestors.update(history.graph.parents[number])
    return [bug for bug in bugs if bug.fix not in ancestors and not ancestors.isdisjoint(bug.introduced_by)]


def guilty_lines(history: History, bug: Bug) -> dict[int, list[int]]:
    """By version that an introducing commit made: the lines, from 1, that it wrote and the fix had to mend."""
    waiting = {version: set(lines) for version, lines in bug.lines.items()}
    guilty = {}
    while waiting:
        number = max(waiting)
        version, lines = history.versions[number], waiting.pop(number)
        for source, line, old_line in _moved_in(version, lines):
            waiting.setdefault(source, set()).add(old_line)
            lines.remove(line)
        for earlier, packed in version.links:
            if packed is None or not lines:
                continue
            edits = unpack_edits(packed)
            inherits = leaves_code_alone(history, version) and version.commit not in bug.introduced_by
            before = {line: old for line in lines if (old := _line_before(line, edits, inherits)) is not None}
            waiting.setdefault(earlier, set()).update(before.values())
            lines -= before.keys()
        if lines and version.commit in bug.introduced_by:
            guilty[number] = sorted(line + 1 for line in lines)
    return guilty


def _moved_in(version: PastVersion, lines: set[int]) -> list[tuple[int, int, int]]:
    """Each of the lines that came from elsewhere as it was: the version that it came from, itself, and its old line."""
    spans = [span for span in version.moves.arrived if not span.edited and span.old_count] if version.moves else []
    return [
        (span.source, line, span.old_start + (line - span.new_start) * span.old_count // span.new_count)
        for span in spans
        for line in lines.intersection(range(span.new_start, span.new_end))
    ]


def _line_before(line: int, edits: Sequence[EditRange], inherits: bool) -> int | None:
    shift = 0
    for old_start, old_count, start, count in edits:
        if line < start:
            break
        if line < start + count:
            if not inherits:
                return None
            return old_start + (line - start) * old_count // count if old_count else max(old_start - 1, 0)
        shift = old_start + old_count - start - count
    return line + shift
