"""Joins the pieces that belong together, so that each group is one stop."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from quality_gate.changes.splitting.pairing import bare_name, base_name
from quality_gate.changes.splitting.pieces import FAR_APART, SMALL, Piece
from quality_gate.changes.units import is_anonymous
from quality_gate.results.review import Tie
from quality_gate.syntax.scanning.lines import names_in

MOST_TOKENS_OF_A_PATTERN = 12
LEAST_PLACES_OF_A_PATTERN = 3
LONGEST_SIDE_EDIT = 6
"""In lines. A caller or an import with more than this changed is a stop of its own."""
LINES_OF_A_CALL = 4
_CONSTRUCTORS = frozenset(("__init__", "__construct", "constructor", "initialize", "init", "new"))

type Ties = Iterator[tuple[Piece, Tie, Piece]]


@dataclass(eq=False)
class Group:
    """The pieces of one stop: the one that leads it, and each other with why it belongs."""

    lead: Piece
    others: list[tuple[Tie, Piece]] = field(default_factory=list)

    @property
    def pieces(self) -> list[Piece]:
        return [self.lead, *(piece for _, piece in self.others)]


def group_pieces(pieces: Sequence[Piece]) -> list[Group]:
    """In the order of their leads."""
    groups = {piece: Group(piece) for piece in pieces}
    for find in (_callers, _same_edits, _alike_in_a_file, _declarations, _small_in_a_file):
        alone = [piece for piece, group in groups.items() if not group.others]
        for lead, tie, piece in find(list(groups), alone):
            if lead is not piece and lead in groups and piece in groups and not groups[piece].others:
                groups[lead].others.append((tie, groups.pop(piece).lead))
    return list(groups.values())


def _callers(leads: list[Piece], alone: list[Piece]) -> Ties:
    signatures = {name: piece for piece in reversed(leads) if _changes_signature(piece) for name in _names(piece)}
    for piece in alone if signatures else ():
        if piece.kind == "edited" and len(piece.lines) <= LONGEST_SIDE_EDIT:
            near = [piece.words_near(edit, LINES_OF_A_CALL) & signatures.keys() for edit in piece.edits]
            if all(near):
                lead = signatures[min(near[0])]
                yield lead, "same edit" if bare_name(lead.unit) == bare_name(piece.unit) else "caller", piece


def _changes_signature(piece: Piece) -> bool:
    if not (piece.before and piece.after and piece.unit.name) or is_anonymous(piece.unit.function):
        return False
    old, new = ((bare_name(unit), side.parameters(unit)) for unit, side in (piece.before, piece.after))
    return old != new and piece.lines[0] < piece.unit.function.name_line + FAR_APART


def _names(piece: Piece) -> list[bytes]:
    """Those by which it is called."""
    *containers, own = base_name(piece.unit).split(".")
    return [name.encode() for name in (containers[-1:] if own in _CONSTRUCTORS else [own])]


def _same_edits(_: list[Piece], alone: list[Piece]) -> Ties:
    alike: dict[Hashable, list[Piece]] = defaultdict(list)
    for piece in alone:
        if piece.kind == "edited":
            removed, added = frozenset(piece.removed - piece.added), frozenset(piece.added - piece.removed)
            if 0 < len(removed) + len(added) <= MOST_TOKENS_OF_A_PATTERN:
                alike[removed, added].append(piece)
    for same in alike.values():
        if len(same) >= LEAST_PLACES_OF_A_PATTERN:
            lead = max(same, key=lambda piece: len(piece.lines))
            yield from ((lead, "same edit", piece) for piece in same)


def _alike_in_a_file(_: list[Piece], alone: list[Piece]) -> Ties:
    """Its deleted functions, and its edits of docstrings."""
    first: dict[tuple[str, Tie], Piece] = {}
    for piece in alone:
        if piece.kind == "deleted" or not piece.changes_code:
            tie: Tie = "deleted with it" if piece.kind == "deleted" else "documentation"
            yield first.setdefault((piece.diff.path, tie), piece), tie, piece


def _declarations(leads: list[Piece], alone: list[Piece]) -> Ties:
    """A few lines outside functions, such as an import, go with the largest piece of their file that uses them."""
    functions = defaultdict(list)
    for piece in leads:
        if piece.unit.name:
            functions[piece.diff.path].append(piece)
    for piece in alone:
        if not piece.unit.name and len(piece.lines) <= LONGEST_SIDE_EDIT:
            added, removed = _names_among(piece.added - piece.removed), _names_among(piece.removed - piece.added)
            users = [
                other
                for other in functions[piece.diff.path]
                if not (added.isdisjoint(other.added) and removed.isdisjoint(other.removed))
            ]
            if users:
                yield max(users, key=lambda other: len(other.lines)), "declaration", piece


def _small_in_a_file(leads: list[Piece], alone: list[Piece]) -> Ties:
    """Beside larger stops, a file's edits of a line or two are read in one go."""
    small = [piece for piece in alone if len(piece.lines) <= SMALL and piece.after and piece.changes_code]
    first: dict[str, Piece] = {}
    if any(len(piece.lines) > SMALL for piece in leads):
        for piece in sorted(small, key=lambda piece: not piece.unit.name):
            yield first.setdefault(piece.diff.path, piece), "same file", piece


def _names_among(tokens: Iterable[bytes]) -> set[bytes]:
    """Also in strings, which name the packages that Go and JavaScript import."""
    return {word for token in tokens for word in names_in(token)}
