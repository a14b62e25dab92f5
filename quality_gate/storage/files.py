"""Reads and writes the files that a user names."""

import os
from collections.abc import Iterable
from pathlib import Path

from quality_gate.errors import UserError

MEGABYTE = 1 << 20
LARGEST_ROOT_FILE = 200 * MEGABYTE


def read_input(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = b"" if os.fstat(file.fileno()).st_size > limit else file.read()
            if len(data) > limit or file.read(1):
                raise UserError(f"{path} is over the limit of {limit // MEGABYTE} MB. Give a smaller file.")
            return data
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}. Check the path.") from None


def write_atomically(path: Path, pieces: Iterable[str]) -> None:
    """The file is either whole and new, or as it was."""
    # A pipe or a device, such as /dev/stdout, cannot be replaced.
    in_place = path.exists() and not path.is_file()
    draft = path if in_place else path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
                file.writelines(pieces)
                if not in_place:
                    file.flush()
                    os.fsync(file.fileno())
            if not in_place:
                if path.exists():
                    draft.chmod(path.stat().st_mode)
                draft.replace(path)
        finally:
            if not in_place:
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}. Mend that, or name another file.") from None


def read_inside(root: Path, name: str) -> bytes | None:
    """A file of the work tree, or None. A repository must not be able to point us at anything outside it."""
    path = root / name
    if not Path(os.path.realpath(path)).is_relative_to(root):
        raise UserError(f"{name} is a link to a place outside the repository. Replace it with a real file.")
    return read_input(path, LARGEST_ROOT_FILE) if path.is_file() else None
