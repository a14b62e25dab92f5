import sys

import pytest

from tests.support import branchy

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the hook does not fork")
CRASHING_GRAMMAR = "import os, signal\ndef language(): os.kill(os.getpid(), signal.SIGKILL)\n"


def test_a_grammar_that_crashes_costs_the_hook_one_file(repo, tmp_path_factory):
    grammars = tmp_path_factory.mktemp("grammars")
    (grammars / "tree_sitter_ruby.py").write_text(CRASHING_GRAMMAR)
    repo.commit(files={"a.py": "x = 1\n"})
    repo.stage({"a.rb": "def f\nend\n", "b.py": branchy("work", 2)})
    done = repo.run("check", "--staged", env={"PYTHONPATH": str(grammars)}, expect=2)
    assert "or crashed): a.rb" in done.stdout
    assert "1 function judged" in done.stdout
