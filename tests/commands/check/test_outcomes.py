"""Every changed file ends in exactly one outcome, and the verdict and every format follow from those."""

import json

import pytest

from quality_gate.commands.check.run import run_check
from quality_gate.errors import UserError
from quality_gate.reporters import formats_of, render
from tests.commands.check.samples import LEGACY, found, nested
from tests.support import branchy

WIDE = branchy("old", 2).encode("utf-16")


def outcomes(result):
    return {file["path"]: (file["outcome"], file["reason"]) for file in result["files"]}


def test_every_file_is_accounted_for_in_every_format(gate, project):
    project.commit(files={"app/wide.py": WIDE})
    (project.path / "app/link.py").symlink_to("tidy1.py")
    files = {"app/new.py": branchy(), "app/tidy0.py": None, "tests/test_it.py": nested(), "README": "a"}
    moved = {"app/legacy.py": None, "vendor/legacy.py": branchy("legacy", LEGACY + 9)}
    result = gate(files | moved | {"app/wide.py": branchy("old", 40).encode("utf-16"), "a.ts": bytes(range(256))})
    assert outcomes(result) == {
        "README": ("left-out", "unsupported language"),
        "a.ts": ("left-out", "binary"),
        "app/link.py": ("left-out", "not a regular file"),
        "app/new.py": ("judged", None),
        "app/tidy0.py": ("left-out", "deleted"),
        "app/wide.py": ("not-judged", "encoded as UTF-16 or UTF-32, not UTF-8"),
        "tests/test_it.py": ("left-out", "test"),
        "vendor/legacy.py": ("left-out", "vendored; it was app/legacy.py"),
    }
    assert result["verdict"] == "not-judged"
    assert outcomes(run_check()) == outcomes(result)
    for name in formats_of("check"):
        text = "".join(render("check", name, result))
        assert all(path in text for path in ("app/wide.py", "tests/test_it.py", "vendor/legacy.py")), name
    assert not json.loads("".join(render("check", "sarif", result)))["runs"][0]["invocations"][0]["executionSuccessful"]
    assert "could not judge" in project.run("check", "--staged", "--warn-only", expect=2).stdout


def test_a_syntax_error_stops_the_verdict_only_if_it_hides_what_the_change_wrote(gate, project):
    broken = branchy("sound", 1) + "def broken(x:\n    if x:\n        return (1\n"
    project.commit(files={"app/a.py": broken})
    assert gate({"app/a.py": broken.replace("return None", "return 0")})["verdict"] == "pass"
    assert gate({"app/a.py": broken + "    while x if\n"})["verdict"] == "not-judged"
    allowed = gate({"app/a.py": f"# quality-gate: allow a template\n{broken}    while x if\n"})
    assert (allowed["verdict"], allowed["files"][0]["outcome"]) == ("pass", "left-out")


@pytest.mark.parametrize("options", [{"staged": True}, {"base": "HEAD~"}, {"staged": False}])
@pytest.mark.parametrize("hook", [{}, {"PRE_COMMIT": "1"}, {"GIT_INDEX_FILE": ".git/index"}])
def test_a_mistyped_path_never_passes(gate, monkeypatch, options, hook):
    for name, value in hook.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(UserError, match="does not exist"):
        gate({"app/new.py": nested()}, "App/new.py", **options)


def test_what_matches_nothing_says_so(gate):
    config = 'exclude = ["./nowhere/"]\n[[gate.overrides]]\npaths = ["./app/"]\nlimits.cyclomatic = 2\n'
    result = gate({"quality-gate.toml": config, "app/new.py": branchy()}, "app/new.py", "app/tidy0.py")
    assert found(result) == [("error", "over-limit", "work")]
    assert "tidy0.py matches no file of this change" in result["notices"][0]
    result = gate()
    assert [notice[:38] for notice in result["notices"]] == ["`exclude` has the pattern '/nowhere/',"]


def test_a_copy_has_no_share_in_what_was_accepted(gate, project):
    project.commit(files={"app/copy.py": branchy("legacy", LEGACY)})
    assert [finding["path"] for finding in gate({}, "app", staged=False)["findings"]] == ["app/copy.py"]
    project.commit(files={"app/legacy.py": None})
    assert found(gate({}, "app", staged=False)) == []


def test_no_name_becomes_a_command_to_a_ci_service(gate):
    result = gate({" ::error::a.py": nested(), "##[error]b.py": nested("other"), "tests/##vso[task.c].py": "A = 1\n"})
    text = "".join(render("check", "terminal", result))
    assert "##[" not in text and "##vso[" not in text
    assert not any(line.lstrip().startswith("::") for line in text.splitlines())
