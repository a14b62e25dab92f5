"""Reads and writes the files that a user names."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import IO

from quality_gate.decoding import as_utf8
from quality_gate.errors import UserError

MEGABYTE = 1 << 20
LARGEST_ROOT_FILE = 200 * MEGABYTE


def read_input(path: Path, limit: int) -> bytes:
    """In UTF-8, however it was saved."""
    return as_utf8(_read(path, limit))


def _read(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = b"" if os.fstat(file.fileno()).st_size > limit else file.read()
            if len(data) > limit or file.read(1):
                raise UserError(f"{path} is over the limit of {limit // MEGABYTE} MB. Give a smaller file.")
            return data
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}. Check the path.") from None


def write_atomically(path: Path, pieces: Iterable[str]) -> None:
    """The file is either whole and new, or as it was. A link is written through."""
    try:
        if _is_a_stream(path):
            with _open_text(path, "a") as stream:
                stream.writelines(pieces)
        else:
            _replace(Path(os.path.realpath(path)), pieces)
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}. Mend that, or name another file.") from None


def _is_a_stream(path: Path) -> bool:
    """A pipe, a device, or the file that our own output goes to, as /dev/stdout may be. None can be replaced."""
    if not path.exists():
        return False
    return not path.is_file() or any(os.path.samestat(path.stat(), os.fstat(output)) for output in (1, 2))


def _replace(path: Path, pieces: Iterable[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    try:
        with _open_text(draft, "w") as file:
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _open_text(path: Path, mode: str) -> IO[str]:
    return path.open(mode, encoding="utf-8", errors="backslashreplace", newline="")


def read_inside(root: Path, name: str) -> bytes | None:
    """A file of the work tree, or None. A repository must not be able to point us at anything outside it."""
    path = root / name
    if not Path(os.path.realpath(path)).is_relative_to(root):
        raise UserError(f"{name} is a link to a place outside the repository. Replace it with a real file.")
    return _read(path, LARGEST_ROOT_FILE) if path.is_file() else None
