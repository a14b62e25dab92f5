"""Results of past work, by content. Whatever goes wrong with it costs time and changes no result."""

import contextlib
import hashlib
import marshal
import os
import sqlite3
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Self

from quality_gate import __version__

KEYS_A_QUERY = 900
SECONDS_TO_WAIT_FOR_A_WRITER = 10


def digest(*parts: object) -> str:
    return hashlib.blake2b(repr(parts).encode(), digest_size=16).hexdigest()


def cache_folder() -> Path:
    if chosen := os.environ.get("QUALITY_GATE_CACHE"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("quality-gate", appauthor=False)


class Cache:
    """Values are plain data (`marshal`, which runs no code). A `space` names the recipe that made them."""

    def __init__(self, repository_folder: Path) -> None:
        # Both marshal and the Python parser change with the interpreter.
        name = digest(str(repository_folder), __version__, sys.implementation.cache_tag)
        self._path = cache_folder() / f"{name}.sqlite"
        self._connection: sqlite3.Connection | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._close()

    def load(self, space: str, keys: Sequence[str]) -> dict[str, bytes]:
        """Still packed."""
        return dict(self.stream(space, keys))

    def stream(self, space: str, keys: Sequence[str]) -> Iterator[tuple[str, bytes]]:
        for start in range(0, len(keys), KEYS_A_QUERY):
            batch, rows = keys[start : start + KEYS_A_QUERY], []
            query = f"SELECT key, value, checksum FROM entries WHERE space = ? AND key IN ({'?,' * len(batch)}'')"
            with self._tolerating_failure():
                rows = self._database().execute(query, (space, *batch)).fetchall()
            # SQLite does not notice damage inside a row.
            yield from (
                (k, v) for k, v, checksum in rows if isinstance(v, bytes) and checksum == _checksum(space, k, v)
            )

    def save(self, space: str, packed: Iterable[tuple[str, bytes]]) -> None:
        """Each value is the output of `pack`."""
        rows = [(space, key, value, _checksum(space, key, value)) for key, value in packed]
        if rows:
            with self._tolerating_failure(), self._database() as database:
                database.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?)", rows)

    def _database(self) -> sqlite3.Connection:
        if self._connection is None:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._connection = sqlite3.connect(self._path, timeout=SECONDS_TO_WAIT_FOR_A_WRITER)
            self._connection.executescript(
                "PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL; CREATE TABLE IF NOT EXISTS "
                "entries (space TEXT, key TEXT, value BLOB, checksum INTEGER, PRIMARY KEY (space, key))"
            )
        return self._connection

    @contextlib.contextmanager
    def _tolerating_failure(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
            self._close()
            if not getattr(error, "sqlite_errorname", "").startswith(("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_FULL")):
                with contextlib.suppress(OSError):
                    for suffix in ("", "-wal", "-shm"):
                        Path(f"{self._path}{suffix}").unlink(missing_ok=True)

    def _close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None


pack: Callable[[Any], bytes] = marshal.dumps
unpack = marshal.loads


def _checksum(space: str, key: object, value: bytes) -> int:
    return zlib.crc32(value, zlib.crc32(f"{space}{key}".encode()))
