"""Times whole commands, with all their child processes."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import NamedTuple

import psutil

GATE = str(Path(sys.executable).with_name("quality-gate"))
SECONDS_BETWEEN_SAMPLES = 0.1


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float = 0
    """The most that all its processes held at once, less the files that git maps."""

    def plus(self, other):
        return Cost(self.wall + other.wall, self.cpu + other.cpu, max(self.megabytes, other.megabytes))


def git(folder, *arguments, stdin=""):
    identity = ("-c", "user.name=author-a", "-c", "user.email=author-a@example.com", "-c", "gc.auto=0")
    command = ["git", "-C", str(folder), *identity, *map(str, arguments)]
    return subprocess.run(
        command, input=stdin, encoding="utf-8", errors="replace", check=True, capture_output=True
    ).stdout


def cost_of(command, folder, cache=None, env=None):
    """With an empty cache unless one is given."""
    with tempfile.TemporaryDirectory() as empty, tempfile.TemporaryFile() as complaints:
        settings = os.environ | {"QUALITY_GATE_CACHE": str(cache or empty)} | (env or {})
        start, before = time.perf_counter(), os.times()
        process = subprocess.Popen(command, cwd=folder, env=settings, stdout=subprocess.DEVNULL, stderr=complaints)
        done, samples = threading.Event(), [0]
        watcher = threading.Thread(target=_watch, args=(process.pid, done, samples))
        watcher.start()
        process.wait()
        wall, after = time.perf_counter() - start, os.times()
        done.set()
        watcher.join()
        if process.returncode not in (0, 1):
            complaints.seek(0)
            sys.exit(f"{command} failed: {complaints.read().decode()}")
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return Cost(wall, cpu, max(samples) / 1e6)


def median_cost(runs, measure):
    costs = [measure() for _ in range(runs)]
    return Cost(*(sorted(column)[runs // 2] for column in zip(*costs, strict=True)))


def _watch(pid, done, samples):
    while not done.wait(SECONDS_BETWEEN_SAMPLES):
        try:
            family = [root := psutil.Process(pid), *root.children(recursive=True)]
            samples.append(sum(use.rss - getattr(use, "shared", 0) for use in (p.memory_info() for p in family)))
        except psutil.Error:
            continue
