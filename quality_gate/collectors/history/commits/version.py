"""One version of one file, and where it came from."""

from dataclasses import dataclass

from quality_gate.collectors.history.patches.moves import Moves

UNKNOWN = -1
type Links = tuple[tuple[int, bytes | None], ...]


@dataclass(slots=True)
class PastVersion:
    commit: int
    """UNKNOWN for a version from before the history that this clone has."""
    path: str
    blob: str
    """Empty for a deletion."""
    file: int
    """The same for all versions of one file."""
    added: int | None = 0
    deleted: int = 0
    code: int = 0
    """0 if no code changed."""
    # Nearly every version has one link, and two tuples for each would be a tenth of a history's memory.
    _earlier: int | Links = ()
    _edits: bytes | None = None
    moves: Moves | None = None
    """The source of each span is the number of a version."""

    @property
    def links(self) -> Links:
        """Each version that it was made from, with the edits since; in the order of the commit's parents."""
        return ((self._earlier, self._edits),) if isinstance(self._earlier, int) else self._earlier

    @links.setter
    def links(self, links: Links) -> None:
        self._earlier, self._edits = links[0] if len(links) == 1 else (links, None)

    @property
    def may_change_code(self) -> bool:
        """A change whose patch this clone lacks gets the benefit of the doubt."""
        return bool(self.code) or self.added is None

    @property
    def lines_moved_in(self) -> int:
        moved = sum(span.new_count for span in self.moves.arrived if not span.edited) if self.moves else 0
        return min(moved, self.added or 0)

    @property
    def sources(self) -> set[int]:
        """The versions that code was moved in from."""
        return {span.source for span in self.moves.arrived} if self.moves else set()
