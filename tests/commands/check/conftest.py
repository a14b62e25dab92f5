import os
import shutil

import pytest

from quality_gate.commands.check.run import run_check
from tests.commands.check.samples import make_project
from tests.support import DAY, Repo


@pytest.fixture(scope="session")
def template(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(("GIT_", "PRE_COMMIT"))]:
            patch.delenv(name)
        patch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
        patch.setenv("GIT_CONFIG_NOSYSTEM", "1")
        patch.setenv("QUALITY_GATE_CACHE", str(tmp_path_factory.mktemp("cache")))
        return make_project(tmp_path_factory.mktemp("template") / "project")


@pytest.fixture
def project(template, tmp_path):
    copy = Repo(shutil.copytree(template.path, tmp_path / "project"))
    copy.now = template.now + DAY
    copy.git("update-index", "-q", "--refresh")
    return copy


@pytest.fixture
def gate(project, monkeypatch):
    """Stages files in the project and judges them, in this process, which is five times quicker than the command."""
    monkeypatch.chdir(project.path)

    def judge(files=None, *named, **options):
        project.stage(files or {})
        return run_check([project.path / name for name in named], **(options or {"staged": True}))

    return judge
