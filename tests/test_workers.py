import os

from quality_gate.workers import WorkerDied, Workers


def test_a_worker_is_silent_and_is_replaced_when_it_dies(capfd):
    with Workers(1) as workers:
        workers.submit(print, "noise", "in a job").result()
        first = workers.submit(os.getpid).result()
        assert isinstance(workers.submit(os._exit, 1).exception(), WorkerDied)
        assert len({os.getpid(), first, workers.submit(os.getpid).result()}) == 3
    assert capfd.readouterr() == ("", "")
