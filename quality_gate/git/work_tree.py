"""Reads uncommitted edits as git would stage them, without writing to the repository or running its filters."""

import codecs
import os
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path

from quality_gate.git.changes import changes_between, object_header, object_id
from quality_gate.git.diffs import FileDiff
from quality_gate.git.objects import Objects
from quality_gate.git.process import decode, encode
from quality_gate.git.repository import Repository

_WIDE_MARKS = {codecs.BOM_UTF32_LE: "utf-32", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}


def on_disk(repository: Repository, path: str, limit: int) -> bytes | None:
    """None for anything but a regular file. One of more than `limit` bytes is cut just past that size."""
    place = Path(repository.git.folder, path)
    # git follows no link, be it the file or a folder on the way to it.
    if not place.is_file() or place.resolve() != place:
        return None
    with place.open("rb") as file:
        data = file.read(min(place.stat().st_size, limit + 1))
    return data if len(data) > limit else as_committed(repository, path, data)


def as_committed(repository: Repository, path: str, data: bytes) -> bytes:
    """UTF-8, where the file's attributes say that only the work tree has another encoding."""
    if b"\0" not in data and _is_utf8(data):
        return data
    answers = repository.git.run("check-attr", "-z", "working-tree-encoding", "filter", "--", path).split(b"\0")
    named, filtered = (None if value in (b"unspecified", b"unset") else decode(value) for value in answers[2::3])
    marked = next((encoding for mark, encoding in _WIDE_MARKS.items() if data.startswith(mark)), None)
    encoding = (marked or named) if named or filtered else None
    try:
        return data.decode(encoding).encode() if encoding else data
    except LookupError, ValueError:
        return data


def is_checkout_of(repository: Repository, data: bytes, blob: str) -> bool:
    """Whether the content is that blob's, whichever line ends git or an editor gave it."""
    plain = data.replace(b"\r\n", b"\n")
    return any(object_id(repository, form) == blob for form in {data, plain, plain.replace(b"\n", b"\r\n")})


def changes_to(repository: Repository, old: Mapping[str, str], contents: Mapping[str, bytes | None]) -> list[FileDiff]:
    """How these files differ from the blobs in `old`. None stands for a path that holds no regular file."""
    diffs = []
    for path, data in contents.items():
        if data is None and (path in old or os.path.lexists(Path(repository.git.folder, path))):
            diffs.append(FileDiff(path, "", path, old.get(path, ""), None))
        elif data is not None and not (path in old and is_checkout_of(repository, data, old[path])):
            diffs.append(FileDiff(path, lend_blob(repository, data), path, old.get(path, ""), None))
    return _with_renames(repository.objects, diffs)


def lend_blob(repository: Repository, data: bytes) -> str:
    """Makes content that git has never seen readable like any blob. It goes to our own store, not the user's."""
    blob = object_id(repository, data)
    place = _loose_file(repository, blob)
    place.parent.mkdir(exist_ok=True)
    place.write_bytes(zlib.compress(object_header(data, "blob") + data, 0))
    return blob


def take_back_blob(repository: Repository, blob: str) -> None:
    _loose_file(repository, blob).unlink(missing_ok=True)


def _loose_file(repository: Repository, blob: str) -> Path:
    return Path(repository.objects.git.folder, "objects", blob[:2], blob[2:])


def _with_renames(objects: Objects, diffs: list[FileDiff]) -> list[FileDiff]:
    """git pairs the removed files with the added ones, so that they are paired as they will be once staged."""
    removed = {diff.path: diff.old_blob for diff in diffs if diff.old_blob and not diff.blob}
    added = {diff.path: diff.blob for diff in diffs if diff.blob and not diff.old_blob}
    if not (removed and added):
        return diffs
    paired = changes_between(objects, _tree_of(objects, removed.items()), _tree_of(objects, added.items()))
    seen = {path for diff in paired for path in (diff.path, diff.old_path)}
    return [diff for diff in diffs if diff.path not in seen] + paired


def _tree_of(objects: Objects, files: Iterable[tuple[str, str]]) -> str:
    objects.git.run("read-tree", "--empty")
    entries = encode("".join(f"100644 {blob}\t{path}\0" for path, blob in files))
    objects.git.run("update-index", "-z", "--index-info", stdin=entries)
    return objects.git.run("write-tree", "--missing-ok").decode().strip()


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True
