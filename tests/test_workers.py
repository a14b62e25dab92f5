import subprocess
import sys

SCRIPT = """
import os
from quality_gate.workers import WorkerDied, Workers

with Workers(1) as workers:
    workers.fork_first()
    workers.submit(print, "noise", "in a job").result()
    first = workers.submit(os.getpid).result()
    assert isinstance(workers.submit(os._exit, 1).exception(), WorkerDied)
    print(len({os.getpid(), first, workers.submit(os.getpid).result()}))
with Workers(1) as workers:
    workers.fork_first()
print("end")
"""


def test_a_forked_worker_is_silent_is_replaced_when_it_dies_and_never_runs_on_as_its_parent():
    done = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True, timeout=60)
    assert (done.stdout, done.stderr) == ("3\nend\n", "")
