import os

import pytest

from tests.support import GIT_SUITS_PYDRILLER, Repo


def pytest_runtest_setup(item):
    if item.get_closest_marker("pydriller") and not GIT_SUITS_PYDRILLER:
        pytest.skip("GitPython, which pydriller uses, needs git 2.52 or later")


@pytest.fixture(autouse=True)
def isolated(monkeypatch, tmp_path_factory):
    """No user config, no outer repository, no CI service, and a cache of the test's own."""
    for name in list(os.environ):
        if name.startswith(("GIT_", "PRE_COMMIT", "GITHUB_", "QUALITY_GATE")):
            monkeypatch.delenv(name)
    # Hundreds of runs would each compile the package again.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("QUALITY_GATE_CACHE", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture
def repo(tmp_path):
    return Repo(tmp_path / "repo")
