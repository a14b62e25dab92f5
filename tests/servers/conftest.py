import os

import pytest

from benchmarks.lsp_client import Editor
from tests.servers.samples import TIDY, make_history
from tests.support import Repo


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """A server takes a second to start, so a module's tests share one."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(("GIT_", "PRE_COMMIT", "PYTHONDONT"))]:
            patch.delenv(name)
        patch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
        patch.setenv("GIT_CONFIG_NOSYSTEM", "1")
        patch.setenv("QUALITY_GATE_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="module")
def editor(environment):
    with Editor() as started:
        yield started


@pytest.fixture
def project(repo):
    repo.commit("Start", {"app/a.py": TIDY, "app/b.py": TIDY})
    return repo


@pytest.fixture(scope="module")
def fixed(environment, tmp_path_factory):
    return make_history(Repo(tmp_path_factory.mktemp("fixed") / "repo"))
