import pytest

from tests.support import branchy


@pytest.fixture
def project(repo):
    """`core/hot.py` is fixed again and again in one of its functions; the other files are calm."""

    def hot(branches):
        return f"import os\n\n\n{branchy('calm', 6)}\n\nLIMIT = 3\n\n\n{branchy('troubled', branches)}"

    calm = {f"lib/calm{number}.py": branchy(f"calm{number}", 3 + number) for number in range(8)}
    others = {"tests/test_hot.py": "x = 1\n", "docs/conf.py": "x = 1\n", "README.md": "", "core/__init__.py": ""}
    repo.commit("Start", calm | others | {"core/hot.py": hot(1), "core/partner.py": "n = 0\n"})
    for number in range(2, 8):
        files = {"core/hot.py": hot(number), "core/partner.py": f"n = {number}\n"}
        repo.commit(f"Fix crash {number}", files, author="author-b", days=90)
    return repo
