import os

from quality_gate.workers import WorkerDied, Workers


def test_a_worker_is_silent_and_is_replaced_when_it_dies(capfd):
    with Workers(1) as workers:
        workers.submit(print, "noise", "in a job").result()
        first = workers.submit(os.getpid).result()
        assert isinstance(workers.submit(os._exit, 1).exception(), WorkerDied)
        assert len({os.getpid(), first, workers.submit(os.getpid).result()}) == 3
    assert capfd.readouterr() == ("", "")


def test_a_renewed_worker_is_replaced_once():
    with Workers(1) as workers:
        first = workers.submit(os.getpid).result()
        workers.renew()
        second, third = (workers.submit(os.getpid).result() for _ in range(2))
    assert first != second == third
