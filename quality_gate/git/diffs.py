"""Parses git's `--raw -z` records, and joins each to its patch."""

import re
from typing import NamedTuple

from quality_gate.git.objects import FILE_MODES
from quality_gate.git.patches import Hunk, parse_combined_hunks, parse_hunks
from quality_gate.git.process import decode

RENAME_LIMIT = 5000
RAW = ("-r", "-z", "--raw", "--no-abbrev")
RENAMES = ("-M", f"-l{RENAME_LIMIT}")
PATCH = ("-p", "-U0", "--full-index", "--no-ext-diff", "--no-textconv")

_PLAIN_RECORD = re.compile(
    rb":([0-7]{6}) ([0-7]{6}) ([0-9a-f]+) ([0-9a-f]+) (?:[RC]\d*\0([^\0]+)|[A-Z]\d*)\0([^\0]+)\0"
)
_MERGE_RECORD = re.compile(rb"(::+)((?:[0-7]{6} )+)((?:[0-9a-f]{40,} )+)[A-Z]+\0")
_BLOBS = re.compile(rb"\nindex ([0-9a-f,]+)\.\.([0-9a-f]+)[^\n]*(?:\n[nmd][^\n]*)*(\nBinary)?")


class FileDiff(NamedTuple):
    """A file against one parent. A blob is empty where there is no regular file."""

    path: str
    blob: str
    old_path: str
    old_blob: str
    hunks: list[Hunk] | None
    """None where git gave no patch."""
    modes: tuple[bytes, bytes] = (b"", b"")
    """Before and after, as git writes them. Empty for a merge."""


def parse_diffs(output: bytes, links: bool = False) -> list[FileDiff]:
    """One commit's, or one comparison's, output. A merge gives a record for each parent of each file.

    With `links`, submodules and symbolic links are listed too.
    """
    if output.startswith(b"::"):
        return _merge_diffs(output)
    records, position = [], 0
    while match := _PLAIN_RECORD.match(output, position):
        records.append(match.groups())
        position = match.end()
    patches = _patches_by_blobs(output[position:])
    return [diff for record in records if (diff := _plain_diff(record, patches)).blob or diff.old_blob or links]


def _plain_diff(record: tuple[bytes, ...], patches: dict[tuple[bytes, bytes], bytes]) -> FileDiff:
    old_mode, mode, old_id, id, old_name, name = record
    old_blob, blob = old_id if old_mode in FILE_MODES else b"", id if mode in FILE_MODES else b""
    # A file that replaces a link is patched as a new file.
    none = b"0" * len(id)
    patch, path = patches.get((old_blob or none, blob or none)), decode(name)
    hunks = [] if blob == old_blob else None if patch is None else parse_hunks(patch)
    old_path = decode(old_name) if old_name else path
    return FileDiff(path, blob.decode(), old_path, old_blob.decode(), hunks, (old_mode, mode))


def _merge_diffs(output: bytes) -> list[FileDiff]:
    records, position = [], 0
    while match := _MERGE_RECORD.match(output, position):
        position, paths = match.end(), []
        for _ in range(len(match[1]) + 1):
            end = output.find(b"\0", position)
            paths.append(decode(output[position:end]))
            position = end + 1 or len(output)
        if len(modes := match[2].split()) == len(ids := match[3].split()) == len(paths):
            records.append((modes, ids, paths))
    patches = _patches_by_blobs(output[position:])
    return [diff for modes, ids, paths in records for diff in _against_each_parent(modes, ids, paths, patches)]


def _patches_by_blobs(output: bytes) -> dict[tuple[bytes, bytes], bytes]:
    # Blob ids name a patch without any parsing of quoted paths.
    patches = {}
    for section in output.removesuffix(b"\n").split(b"\ndiff --"):
        if (match := _BLOBS.search(section)) and not match[3]:
            patches[match[1], match[2]] = section
    return patches


def _against_each_parent(
    modes: list[bytes], ids: list[bytes], paths: list[str], patches: dict[tuple[bytes, bytes], bytes]
) -> list[FileDiff]:
    *old_blobs, blob = (id.decode() if mode in FILE_MODES else "" for mode, id in zip(modes, ids, strict=True))
    patch = patches.get((b",".join(ids[:-1]), ids[-1]))
    hunks = [None] * len(old_blobs) if patch is None else parse_combined_hunks(patch, len(old_blobs))
    return [
        FileDiff(paths[-1], blob, old_path, old_blob, [] if blob == old_blob else changes)
        for old_path, old_blob, changes in zip(paths, old_blobs, hunks, strict=False)
        if blob or old_blob
    ]
