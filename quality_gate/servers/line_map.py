"""Where the lines of one text are in another."""

from quality_gate.sequences import differences


class LineMap:
    def __init__(self, old: str, new: str) -> None:
        self._edits = list(differences(old.split("\n"), new.split("\n"), 1, 1))
        self._last = new.count("\n") + 1

    def new_line(self, line: int) -> int:
        """Lines count from 1. One that was rewritten or deleted goes to what stands in its place."""
        found = line
        for old_start, old_count, new_start, new_count in self._edits:
            if line >= old_start + old_count:
                found = line + new_start + new_count - old_start - old_count
            elif line >= old_start:
                found = new_start + min(line - old_start, max(new_count - 1, 0))
        return min(found, self._last)
