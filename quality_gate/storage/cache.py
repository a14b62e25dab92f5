"""Results of past work, by content. Whatever goes wrong with it costs time and changes no result."""

import contextlib
import hashlib
import marshal
import os
import sqlite3
import sys
import time
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Self

lazy from platformdirs import user_cache_path

from quality_gate.storage.code_digest import code_digest

KEYS_A_QUERY = 900
SECONDS_TO_WAIT_FOR_A_WRITER = 10
DAYS_KEPT_UNUSED = 45
DAYS_BETWEEN_RENEWALS = 7
"""Reading an entry writes its day again only this rarely, so that a warm run has nothing to write."""
SECONDS_A_DAY = 86_400


def digest(*parts: object) -> str:
    return hashlib.blake2b(repr(parts).encode(), digest_size=16).hexdigest()


def cache_folder() -> Path:
    if chosen := os.environ.get("QUALITY_GATE_CACHE"):
        return Path(chosen)
    return user_cache_path("quality-gate", appauthor=False)


class Cache:
    """One SQLite file for each repository. Values are plain data, and a `space` names the recipe that made them."""

    def __init__(self, repository_folder: Path) -> None:
        # Both marshal and the Python parser change with the interpreter.
        name = digest(str(repository_folder), code_digest(__name__), sys.implementation.cache_tag)
        self._path = cache_folder() / f"{name}.sqlite"
        self._connection: sqlite3.Connection | None = None
        self._today = int(time.time()) // SECONDS_A_DAY

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._connection:
            self._prune()
        self._close()

    def get(self, space: str, key: str) -> bytes | None:
        """Still packed."""
        return self.load(space, [key]).get(key)

    def load(self, space: str, keys: Sequence[str]) -> dict[str, bytes]:
        """Those that it has, still packed."""
        return dict(self.stream(space, keys))

    def stream(self, space: str, keys: Sequence[str]) -> Iterator[tuple[str, bytes]]:
        for start in range(0, len(keys), KEYS_A_QUERY):
            batch, rows = keys[start : start + KEYS_A_QUERY], []
            chosen = f"WHERE space = ? AND key IN ({'?,' * len(batch)}'')"
            with self._tolerating_failure(), self._database() as database:
                query = f"SELECT key, value, checksum, used < ? FROM entries {chosen}"
                rows = database.execute(query, (self._today - DAYS_BETWEEN_RENEWALS, space, *batch)).fetchall()
                if any(is_old for *_, is_old in rows):
                    database.execute(f"UPDATE entries SET used = ? {chosen}", (self._today, space, *batch))
            # SQLite does not notice damage inside a row.
            yield from (
                (k, v) for k, v, checksum, _ in rows if isinstance(v, bytes) and checksum == _checksum(space, k, v)
            )

    def save(self, space: str, packed: Iterable[tuple[str, bytes]]) -> None:
        """Each value is the output of `pack`."""
        rows = [(space, key, self._today, _checksum(space, key, value), value) for key, value in packed]
        if rows:
            with self._tolerating_failure(), self._database() as database:
                database.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?, ?)", rows)

    def _database(self) -> sqlite3.Connection:
        if self._connection is None:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._connection = sqlite3.connect(self._path, timeout=SECONDS_TO_WAIT_FOR_A_WRITER)
            self._connection.executescript(
                "PRAGMA page_size = 16384; PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL; "
                "CREATE TABLE IF NOT EXISTS "
                "entries (space TEXT, key TEXT, used INTEGER, checksum INTEGER, value BLOB, PRIMARY KEY (space, key))"
            )
        return self._connection

    def _prune(self) -> None:
        """Once a day, drops the entries and the other repositories' files that nothing has used for long."""
        oldest = self._today - DAYS_KEPT_UNUSED
        with self._tolerating_failure(), self._database() as database:
            if database.execute("PRAGMA user_version").fetchone() == (self._today,):
                return
            database.execute("DELETE FROM entries WHERE used < ?", (oldest,))
            database.execute(f"PRAGMA user_version = {self._today}")
        with contextlib.suppress(OSError):
            # The user chooses the folder, so it may hold files that are not ours.
            for path in self._path.parent.glob(f"{'[0-9a-f]' * len(self._path.stem)}.sqlite"):
                if path != self._path and path.stat().st_mtime < oldest * SECONDS_A_DAY:
                    _delete_database(path)

    @contextlib.contextmanager
    def _tolerating_failure(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
            self._close()
            if not getattr(error, "sqlite_errorname", "").startswith(("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_FULL")):
                with contextlib.suppress(OSError):
                    _delete_database(self._path)

    def _close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None


pack: Callable[[Any], bytes] = marshal.dumps
unpack = marshal.loads


def _delete_database(path: Path) -> None:
    for suffix in ("", "-wal", "-shm"):
        Path(f"{path}{suffix}").unlink(missing_ok=True)


def _checksum(space: str, key: object, value: bytes) -> int:
    return zlib.crc32(value, zlib.crc32(f"{space}{key}".encode()))
