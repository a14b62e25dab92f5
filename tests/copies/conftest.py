import pytest

from quality_gate.commands.check.run import run_check
from tests.support import Repo


@pytest.fixture
def repo(tmp_path, monkeypatch):
    made = Repo(tmp_path / "project")
    monkeypatch.chdir(made.path)
    return made


@pytest.fixture
def judge(repo):
    """Commits one set of files, stages another, and judges that in this process."""

    def run(before, after):
        repo.commit("Start", before)
        repo.stage(after)
        return run_check([], staged=True)

    return run
