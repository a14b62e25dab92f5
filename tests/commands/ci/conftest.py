import os

import pytest

from tests.commands.ci.jobs import Server


@pytest.fixture(autouse=True)
def no_outer_job(monkeypatch):
    for name in list(os.environ):
        if name.startswith(("CI_", "GITLAB_", "GH_", "GLAB_")):
            monkeypatch.delenv(name)


@pytest.fixture
def server(tmp_path):
    return Server(tmp_path)
