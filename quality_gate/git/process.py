"""Starts git. Every command of the product goes through here."""

import os
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import IO, NamedTuple
lazy import tempfile

from quality_gate.errors import UserError

BLOCK = 1 << 20


class GitError(UserError):
    """git failed; the message is its own."""


def decode(data: bytes) -> str:
    """A path or a ref. Bytes that are not UTF-8 survive the round trip."""
    return data.decode("utf-8", "surrogateescape")


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def environment(without: tuple[str, ...] = ()) -> dict[str, str]:
    """The caller's environment, less the variables that start with one of `without`."""
    return {name: value for name, value in os.environ.items() if not name.startswith(without)} | {
        "GIT_OPTIONAL_LOCKS": "0",  # else `status` rewrites the index
        "GIT_NO_LAZY_FETCH": "1",  # a partial clone must not fetch, ...
        "GIT_ALLOW_PROTOCOL": "none",  # ... also under a git too old for the line above
        "GIT_FLUSH": "0",  # else git writes each commit on its own
        "GIT_NO_REPLACE_OBJECTS": "1",
        "GIT_LITERAL_PATHSPECS": "1",
        "GIT_GLOB_PATHSPECS": "0",
        "GIT_ICASE_PATHSPECS": "0",
        "LC_ALL": "C",
        # Else glibc hands memory back after each patch and faults it in again, up to a fifth of git's time.
        "MALLOC_TRIM_THRESHOLD_": str(64 << 20),
        "MALLOC_MMAP_THRESHOLD_": str(16 << 20),
        "MALLOC_TOP_PAD_": str(16 << 20),
    }


class Git(NamedTuple):
    """Runs git in one folder, with one environment."""

    folder: str
    env: Mapping[str, str]

    def run(self, *arguments: str, stdin: bytes = b"") -> bytes:
        with self._start(arguments) as process:
            output, complaint = process.communicate(stdin)
        _check(process, complaint)
        return output

    def run_briefly(self, *arguments: str, stdin: bytes, most: int) -> bytes | None:
        """None if the output is longer than `most`. The input has to fit a pipe."""
        with self._start(arguments) as process:
            assert process.stdin and process.stdout and process.stderr
            with process.stdin:
                process.stdin.write(stdin)
            if len(output := process.stdout.read(most + 1)) > most:
                process.kill()
                return None
            complaint = process.stderr.read()
        _check(process, complaint)
        return output

    def stream(self, *arguments: str, stdin: bytes) -> Iterator[bytes]:
        """The output in blocks, as it comes."""
        # With files on these two ends, neither side can block on a full pipe.
        with tempfile.TemporaryFile() as request, tempfile.TemporaryFile() as complaints:
            request.write(stdin)
            request.seek(0)
            with self._start(arguments, request.fileno(), complaints.fileno()) as process:
                assert process.stdout
                while block := process.stdout.read(BLOCK):
                    yield block
            complaints.seek(0)
            _check(process, complaints.read())

    @contextmanager
    def dialogue(self, *arguments: str) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
        """The input and the output of a command that answers each line as it comes."""
        with self._start(arguments, stderr=subprocess.DEVNULL) as process:
            assert process.stdin and process.stdout
            yield process.stdin, process.stdout

    def _start(
        self, arguments: tuple[str, ...], stdin: int = subprocess.PIPE, stderr: int = subprocess.PIPE
    ) -> subprocess.Popen[bytes]:
        # A repository's config can name a program as its file monitor.
        command = ["git", "-C", self.folder, "-c", "core.fsmonitor=", *arguments]
        try:
            return subprocess.Popen(command, env=self.env, stdin=stdin, stdout=subprocess.PIPE, stderr=stderr)
        except FileNotFoundError:
            raise UserError("git is not on the PATH. Install git 2.31 or later.") from None


def _check(process: subprocess.Popen[bytes], complaint: bytes) -> None:
    if process.returncode:
        raise GitError(f"git says: {complaint.decode(errors='replace').strip().removeprefix('fatal: ')}")
