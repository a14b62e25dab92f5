"""The portfolio on a real Dask scheduler and workers, all on 127.0.0.1."""

import json
import os
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from quality_gate.commands.portfolio.jobs import read_on_cluster
from quality_gate.errors import UserError
from tests.support import Repo, branchy, run

distributed = pytest.importorskip("distributed")

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes = folder, []

    def start(self):
        file = self.folder / "scheduler.json"
        self.scheduler = self._dask("scheduler", "--port", "0", "--scheduler-file", file)
        wait_for(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def worker(self, name, **env):
        """Its cache is the folder `name`."""
        options = ("--no-nanny", "--nthreads", "1")
        return self._dask("worker", self.address, *options, QUALITY_GATE_CACHE=str(self.folder / name), **env)

    def await_workers(self, count):
        with distributed.Client(self.address, set_as_default=False) as client:
            client.wait_for_workers(count, timeout=120)

    def portfolio(self, *names, **options):
        return run("portfolio", *names, "--scheduler", self.address, "--format", "json", cwd=self.folder, **options)

    def _dask(self, *arguments, **env):
        command = [sys.executable, "-P", "-m", "dask", *arguments, *LOOPBACK]
        env = os.environ | {"TMPDIR": str(self.folder)} | env
        self.processes.append(subprocess.Popen(command, env=env, cwd=self.folder))
        return self.processes[-1]


@pytest.fixture
def cluster(tmp_path):
    made = Cluster(tmp_path)
    try:
        made.start()
        yield made
    finally:
        for process in made.processes:
            process.kill()
            process.wait()


def repositories(folder, count):
    for number in range(count):
        repo = Repo(folder / f"r{number}")
        repo.commit("Add the code", {"a.py": branchy("a", number), "b.py": branchy("b", 2)})
        repo.commit("Fix a crash", {"a.py": branchy("a", number + 1)}, days=10 * number)
    return [f"r{number}" for number in range(count)]


def test_a_worker_killed_in_mid_run_changes_no_byte(cluster, tmp_path):
    names = [*repositories(tmp_path, 4), "missing"]
    doomed, _ = cluster.worker("doomed"), cluster.worker("survivor")
    cluster.await_workers(2)
    with ThreadPoolExecutor() as background:
        running = background.submit(cluster.portfolio, *names)
        # A cache appears as the work on a repository begins.
        wait_for(lambda: running.done() or any(tmp_path.glob("doomed/*.sqlite")))
        doomed.kill()
        assert not running.done(), running.result()
    taken_over = {file.name for file in tmp_path.glob("survivor/*.sqlite")}
    assert taken_over & {file.name for file in tmp_path.glob("doomed/*.sqlite")}
    assert running.result().stdout == run("portfolio", *names, "--format", "json", cwd=tmp_path).stdout
    assert len(json.loads(running.result().stdout)["repositories"]) == 4


def test_a_scheduler_that_dies_in_mid_run(cluster, tmp_path):
    names = repositories(tmp_path, 4)
    cluster.worker("cache")
    cluster.await_workers(1)
    with ThreadPoolExecutor() as background:
        running = background.submit(cluster.portfolio, *names, expect=2)
        wait_for(lambda: running.done() or any(tmp_path.glob("cache/*.sqlite")))
        cluster.scheduler.kill()
    assert "Check that the scheduler is still running" in running.result().stderr


def test_a_cluster_without_workers_or_with_other_versions_is_refused(cluster, tmp_path):
    names = repositories(tmp_path, 1)
    assert "has no workers" in cluster.portfolio(*names, expect=2).stderr
    other = tmp_path / "site/lizard-9.9.dist-info"
    other.mkdir(parents=True)
    (other / "METADATA").write_text("Metadata-Version: 2.1\nName: lizard\nVersion: 9.9\n")
    cluster.worker("cache", PYTHONPATH=str(other.parent))
    cluster.await_workers(1)
    done = cluster.portfolio(*names, expect=2)
    assert "A worker has lizard 9.9" in done.stderr and not done.stdout


def test_a_worker_that_lacks_the_code_is_named(cluster, tmp_path):
    (tmp_path / "quality_gate.py").touch()
    cluster.worker("cache", PYTHONPATH=str(tmp_path))
    cluster.await_workers(1)
    assert "Install the same quality-gate there" in cluster.portfolio("missing", expect=2).stderr


def test_a_scheduler_that_does_not_answer(tmp_path):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        done = run("portfolio", ".", "--scheduler", address, cwd=tmp_path, expect=2)
    assert done.stderr.startswith(f"Error: No Dask scheduler answers at {address}")


@pytest.mark.parametrize("address", ["", "127.0.0.1", "http://127.0.0.1:0", "127.0.0.1:99999"])
def test_a_malformed_address(address):
    with pytest.raises(UserError, match="not the address of a scheduler"):
        read_on_cluster([], address)
