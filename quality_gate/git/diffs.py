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

_RECORD = re.compile(rb"(:+)([0-7]{6} [0-9a-f ]+ [A-Z]+\d*)\0")
_BLOBS = re.compile(rb"\nindex ([0-9a-f,]+)\.\.([0-9a-f]+)[^\n]*(?:\n[nmd][^\n]*)*(\nBinary)?")


class FileDiff(NamedTuple):
    """A file against one parent. A blob is empty where there is no regular file."""

    path: str
    blob: str
    old_path: str
    old_blob: str
    hunks: list[Hunk] | None
    """None where git gave no patch."""


def parse_diffs(output: bytes) -> list[FileDiff]:
    """One commit's, or one comparison's, output. A merge gives a record for each parent of each file."""
    records, position = [], 0
    while match := _RECORD.match(output, position):
        fields, position, paths = match[2].split(), match.end(), []
        parents = len(match[1])
        for _ in range(parents + 1 if parents > 1 else 1 + fields[-1].startswith(b"R")):
            end = output.find(b"\0", position)
            paths.append(decode(output[position:end]))
            position = end + 1 or len(output)
        if len(fields) == 2 * parents + 3:
            records.append((fields[: parents + 1], fields[parents + 1 : -1], paths))
    patches = _patches_by_blobs(output[position:])
    return [diff for modes, blobs, paths in records for diff in _diffs(modes, blobs, paths, patches)]


def _patches_by_blobs(output: bytes) -> dict[tuple[bytes, bytes], bytes]:
    # Blob ids name a patch without any parsing of quoted paths.
    patches = {}
    for section in output.removesuffix(b"\n").split(b"\ndiff --"):
        if (match := _BLOBS.search(section)) and not match[3]:
            patches[match[1], match[2]] = section
    return patches


def _diffs(
    modes: list[bytes], ids: list[bytes], paths: list[str], patches: dict[tuple[bytes, bytes], bytes]
) -> list[FileDiff]:
    *old_blobs, blob = (id.decode() if mode in FILE_MODES else "" for mode, id in zip(modes, ids, strict=True))
    if len(old_blobs) == 1:
        # A file that replaces a link is patched as a new file.
        none = b"0" * len(ids[0])
        patch = patches.get((ids[0] if old_blobs[0] else none, ids[1] if blob else none))
        hunks = [None if patch is None else parse_hunks(patch)]
    elif (patch := patches.get((b",".join(ids[:-1]), ids[-1]))) is None:
        hunks = [None] * len(old_blobs)
    else:
        hunks = list(parse_combined_hunks(patch, len(old_blobs)))
    return [
        FileDiff(paths[-1], blob, old_path, old_blob, [] if blob == old_blob else changes)
        for old_path, old_blob, changes in zip(paths, old_blobs, hunks, strict=False)
        if blob or old_blob
    ]
