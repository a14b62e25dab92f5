"""The strict equality, and the only one that may tell a person that nothing changed.

Two texts are the same code if they have the same tree, apart from layout and from comments that no tool obeys.
Docstrings count, since programs read them. Where the tree cannot be trusted, the text itself is compared.
"""

import re
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Iterable

from quality_gate.syntax.model import ParsedFile
from quality_gate.syntax.parsing import parse_file
from quality_gate.syntax.sameness.atoms import Atom, atoms_of
from quality_gate.syntax.sameness.rules import rules_of

BARE_RETURN = re.compile(rb"\r(?!\n)")
"""It ends a line for the parser, but not for git, nor for every compiler."""


def same_code(path: str, old: bytes, new: bytes) -> bool:
    """Of two versions of a file. Without a grammar, or with an error that hides code, only equal bytes are."""
    if old == new:
        return True
    before, after = parse_file(path, old), parse_file(path, new)
    if before is None or after is None or BARE_RETURN.search(old) or BARE_RETURN.search(new):
        return False
    return not is_saved_differently(after, old, new) and _same_parsed(before, after)


def is_saved_differently(parsed: ParsedFile, old: bytes, new: bytes) -> bool:
    """In a way that a program can see. The parser sees neither a byte order mark nor a carriage return."""
    rules, has_other_mark = rules_of(parsed.grammar), old.startswith(BOM_UTF8) != new.startswith(BOM_UTF8)
    if has_other_mark and rules.mark_counts_with.search(parsed.data):
        return True
    return (has_other_mark or _line_ends_differ(old, new)) and bool(rules.line_ends_count_with.search(parsed.data))


def _line_ends_differ(old: bytes, new: bytes) -> bool:
    """Among mixed line ends, whether a line that both have ends otherwise."""
    if b"\r" not in old and b"\r" not in new:
        return False
    before, after = (Counter(data.split(b"\n")[:-1]) for data in (old, new))
    gone, come = ({line.removesuffix(b"\r") for line in lines} for lines in (before - after, after - before))
    return (b"\r" in old) != (b"\r" in new) or not gone.isdisjoint(come)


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
