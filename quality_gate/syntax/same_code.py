"""The strict equality, and the only one that may tell a person that nothing changed.

Two texts are the same code if they have the same tree, apart from layout and from comments that no tool obeys.
Docstrings count, since programs read them. Where the tree cannot be trusted, the text itself is compared.
"""

from codecs import BOM_UTF8
from collections.abc import Iterable

from quality_gate.syntax.model import ParsedFile
from quality_gate.syntax.parsing import parse_file
from quality_gate.syntax.sameness.atoms import Atom, atoms_of
from quality_gate.syntax.sameness.rules import rules_of


def same_code(path: str, old: bytes, new: bytes) -> bool:
    """Of two versions of a file. Without a grammar, or with an error that hides code, only equal bytes are."""
    if old == new:
        return True
    before, after = parse_file(path, old), parse_file(path, new)
    if before is None or after is None:
        return False
    if _how_saved(old) != _how_saved(new) and rules_of(after.grammar).line_ends_count_with.search(after.data):
        return False
    return _same_parsed(before, after)


def _how_saved(data: bytes) -> tuple[bool, bool, bool]:
    """The parser sees neither a byte order mark nor a carriage return."""
    return data.startswith(BOM_UTF8), b"\r" in data, data.count(b"\n") > data.count(b"\r\n")


def _same_parsed(old: ParsedFile, new: ParsedFile) -> bool:
    if old.data == new.data:
        # Bytes that could not be decoded all become this one character.
        return "\N{REPLACEMENT CHARACTER}".encode() not in old.data
    if old.fault or new.fault or _differ_plainly(old, new):
        return False
    return _same_atoms(atoms_of(old), atoms_of(new))


def _differ_plainly(old: ParsedFile, new: ParsedFile) -> bool:
    """Most edits show in the first function whose text differs, which spares a walk over both files."""
    if len(old.functions) != len(new.functions):
        return True
    for before, after in zip(old.functions, new.functions, strict=True):
        if old.code[before.start_byte : before.end_byte] != new.code[after.start_byte : after.end_byte]:
            return not _same_atoms(atoms_of(old, before, own_only=True), atoms_of(new, after, own_only=True))
    return False


def _same_atoms(old: Iterable[Atom], new: Iterable[Atom]) -> bool:
    return [atom.key for atom in old] == [atom.key for atom in new]
