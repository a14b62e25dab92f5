"""Kills, Ctrl-C, a full disk, a closed pipe, and files that would hang a run."""

import contextlib
import json
import os
import random
import re
import signal
import subprocess
import sys
import time
from pathlib import Path
lazy import resource

import pytest

from quality_gate.collectors.files.blobs import OVER_THE_LIMITS, Blob, BlobJobs
from quality_gate.git.repository import Repository
from quality_gate.storage.cache import Cache
from quality_gate.workers import WorkerDied, Workers, limits
from tests.support import branchy

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc, signals and resource limits")
BASELINE = ".quality-gate-baseline.json"


def start(repo, *arguments, **options):
    command = [sys.executable, "-P", "-m", "quality_gate", *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, cwd=repo.path, start_new_session=True, **pipes | options)


def members(session):
    """The living processes that a run started."""
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            state, _, _, own_session = stat.read_text().rpartition(")")[2].split()[:4]
            found += [stat.parent.name] * (int(own_session) == session and state != "Z")
    return found


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


@linux_only
def test_a_killed_run_loses_nothing_and_leaves_no_process(project, monkeypatch, tmp_path):
    project.run("baseline")
    project.run("report", "-o", tmp_path / "report.json")
    files = (project.path / BASELINE, tmp_path / "report.json")
    expected = [file.read_bytes() for file in files]
    chance = random.Random(0)
    for attempt in range(6):
        monkeypatch.setenv("QUALITY_GATE_CACHE", str(tmp_path / f"cache{attempt // 2}"))
        with start(project, *(["baseline"] if attempt % 2 else ["report", "-o", files[1]])) as run:
            time.sleep(chance.uniform(0.15, 0.8))
            run.kill()
        wait_until(lambda run=run: not members(run.pid))
        assert [file.read_bytes() for file in files] == expected
    assert project.json("report") == json.loads(expected[1])


@linux_only
@pytest.mark.parametrize(("send", "number", "code"), [(os.killpg, "SIGINT", 130), (os.kill, "SIGTERM", 130)])
@pytest.mark.parametrize("command", ["report", "portfolio ."])
def test_an_interrupted_run_ends_quietly_and_cleans_up(project, tmp_path, monkeypatch, send, number, code, command):
    project.commit(files={f"big{n}.py": branchy(f"f{n}", 5) * 1500 for n in range(8)})
    (tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temporary"))
    with start(project, *command.split()) as run:
        wait_until(lambda: len(members(run.pid)) > 2 and any((tmp_path / "temporary").rglob("alternates")))
        send(run.pid, getattr(signal, number))
        _, complaint = run.communicate()
    assert (run.returncode, complaint.strip()) == (code, b"")
    wait_until(lambda: not members(run.pid))
    assert list((tmp_path / "temporary").iterdir()) == []


@linux_only
def test_a_full_disk_keeps_the_old_files(project):
    project.run("baseline")
    before = (project.path / BASELINE).read_bytes()
    project.commit(files={"more.py": branchy()})
    with start(project, "baseline", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1500, 1500))) as run:
        _, complaint = run.communicate()
    assert (run.returncode, (project.path / BASELINE).read_bytes()) == (2, before)
    assert b"Cannot write" in complaint
    assert project.git("status", "--porcelain") == ""
    with Path("/dev/full").open("w") as full, start(project, "report", stdout=full) as run:
        _, complaint = run.communicate()
    assert (run.returncode, complaint.count(b"\n")) == (2, 1)
    assert b"No space left" in complaint


@linux_only
def test_a_closed_pipe_is_not_a_failed_gate(project):
    with start(project, "report") as run:
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == (b"", 141)


@linux_only
def test_a_closed_standard_error_does_no_harm(project):
    with start(project, "report", preexec_fn=lambda: os.close(2)) as run:
        assert (b"core/hot.py" in run.stdout.read(), run.wait()) == (True, 0)


def hang():
    with limits(0.2, 1 << 30):
        re.match(r"(a+)+$", "a" * 100 + "b")


def hoard():
    with limits(30, 1 << 30):
        return len(bytes(2 << 30))


def test_a_job_that_hangs_is_ended_and_the_next_one_runs():
    with Workers(1) as workers:
        with pytest.raises(WorkerDied):
            workers.submit(hang).result()
        assert workers.submit(len, "abc").result() == 3


@linux_only
def test_a_job_cannot_take_all_memory():
    with Workers(1) as workers, pytest.raises(MemoryError):
        workers.submit(hoard).result()


def crash_on_bad(blob, data):
    return os._exit(1) if b"bad" in data else len(data)


def test_one_bad_file_does_not_take_its_batch_with_it(repo):
    head = repo.commit(files={"a.py": "a", "b.py": "bad", "c.py": "cc", "huge.py": "#" * (17 << 20)})
    repository = Repository(repo.path)
    blobs = [Blob(*pair) for pair in repository.objects.tree(head).files.items()]
    with Workers(1) as workers, Cache(repo.path) as cache:
        results = BlobJobs(crash_on_bad, "test", blobs, repository.objects, cache, workers).results()
    assert [results[blob.key] for blob in blobs] == [1, OVER_THE_LIMITS, 2, "larger than 16 MB"]
