"""The language server, through its protocol."""

import psutil
import pytest
from lsprotocol import types
from pygls.lsp.server import LanguageServer

from benchmarks.lsp_client import Editor
from quality_gate.commands.check.run import run_check
from quality_gate.servers.lsp.server import ForgetfulProtocol
from tests.collectors.product.helpers import SAMPLES, WITHOUT_GRAMMAR
from tests.copies.samples import SETTLE
from tests.servers.samples import TANGLE, TIDY
from tests.support import Repo, branchy, fingerprint


@pytest.fixture(autouse=True)
def closing(editor):
    yield
    for path in editor.versions:
        editor.tell(path, "didClose")
    editor.versions.clear()


def places(diagnostics):
    return [(each["code"], each["range"]["start"]["line"] + 1) for each in diagnostics]


def related_lines(diagnostic):
    ranges = (place["location"]["range"] for place in diagnostic["relatedInformation"])
    return [(found["start"]["line"] + 1, found["end"]["line"] + 1) for found in ranges]


def with_plan(editor, path, found):
    return found if found[0]["relatedInformation"] else editor.diagnostics(path)


def check(repo, monkeypatch, *names):
    monkeypatch.chdir(repo.path)
    return run_check([repo.path / name for name in names])["findings"]


def test_unsaved_text_gets_the_finding_and_the_plan_of_check(editor, project, monkeypatch):
    path, before = project.path / "app/a.py", fingerprint(project.path)
    assert editor.open(path) == []
    (shown,) = with_plan(editor, path, editor.edit(path, TIDY + TANGLE))
    assert fingerprint(project.path) == before
    project.write({"app/a.py": TIDY + TANGLE})
    (finding,) = check(project, monkeypatch, "app/a.py")
    assert (shown["message"], shown["severity"], places([shown])) == (finding["message"], 1, [("new-in-tail", 5)])
    assert related_lines(shown) == [step["lines"] for step in finding["plan"]] != []
    hover = editor.about(path, "hover", position={"line": 4, "character": 5})
    assert "which passes" in hover["contents"]["value"]
    assert editor.edit(path, TIDY) == []


def test_every_language_gets_the_verdict_of_check(editor, repo, monkeypatch):
    samples = {ending: text for ending, (_, text) in SAMPLES.items()} | WITHOUT_GRAMMAR
    texts = {f"app/a.{ending}": text for ending, text in samples.items()}
    repo.commit("Start", {"quality-gate.toml": "[gate.limits]\ncyclomatic = 1\n"})
    shown = {}
    for name, text in texts.items():
        shown[name] = [each["message"] for each in editor.open(repo.path / name, text)]
        editor.tell(repo.path / name, "didClose")
    repo.write(texts)
    findings = check(repo, monkeypatch, *texts)
    assert shown == {name: [each["message"] for each in findings if each["path"] == name] for name in texts}
    assert all(shown.values())


def test_typing_a_branch_letter_by_letter_changes_no_finding(editor, project):
    path, typed = project.path / "app/a.py", 'def more(x):\n    """Why."""\n    if f(x, ["a", {1: 2}]):\n        g()\n'
    editor.open(path, TANGLE)
    for length in range(1, len(typed) + 1):
        found = editor.edit(path, f"{typed[:length]}\n{TANGLE}")
        assert places(found) == [("new-in-tail", typed[:length].count("\n") + 2)], typed[:length]
        assert found[0]["relatedInformation"]


def test_a_missing_end_changes_no_finding_in_a_language_without_a_grammar(editor, project):
    body = "  if a then\n    if b then\n      go()\n    end\n  end\n" * 30 + "end\n"
    (shown,) = editor.open(path := project.path / "app/a.lua", f"function work(a, b)\n{body}")
    assert editor.edit(path, f"function work(a, b)\n  if b then\n{body}") == [shown]
    assert editor.edit(path, "") == []


def test_code_that_is_saved_broken_does_not_look_clean(editor, project):
    path = project.path / "app/a.py"
    editor.open(path)
    broken = TIDY + "def cut(x:\n    if x:\n        return (\n"
    assert editor.edit(path, broken) == []
    project.write({"app/a.py": broken})
    editor.tell(path, "didSave")
    assert places(editor.diagnostics(path)) == [("not-analysed", 1)]
    assert editor.edit(path, TIDY) == []


def test_commits_branches_config_and_baseline_are_noticed_without_an_edit(editor, project):
    path = project.path / "app/a.py"
    project.git("branch", "before")
    project.write({"app/a.py": TANGLE})
    assert places(editor.open(path)) == [("new-in-tail", 1)]
    project.commit("Add a tangle")
    assert editor.diagnostics(path) == []
    project.git("switch", "-q", "before")
    assert places(editor.diagnostics(path)) == [("new-in-tail", 1)]
    project.write({"quality-gate.toml": "[gate.limits]\nparameters = 1\n"})
    editor.diagnostics(path, lambda found: ("over-limit", 1) in places(found))
    project.write({".quality-gate-baseline.json": "{"})
    (refusal,) = editor.diagnostics(path, lambda found: places(found) == [("not-judged", 1)])
    assert "`quality-gate baseline`" in refusal["message"]


def test_code_that_moves_between_unsaved_buffers_is_not_new(editor, project):
    project.commit("Add a tangle", {"app/a.py": TANGLE})
    source, target = project.path / "app/a.py", project.path / "app/b.py"
    assert editor.open(source) == editor.open(target) == editor.edit(source, "") == []
    assert editor.edit(target, TIDY + TANGLE) == []
    editor.tell(source, "didClose")
    assert ("new-in-tail", 5) in places(editor.diagnostics(target))


def test_a_copy_of_other_uncommitted_code_is_found_and_stays(editor, project):
    project.write({"app/new.py": SETTLE})
    editor.open(path := project.path / "app/a.py", TIDY + SETTLE)
    (copy,) = editor.edit(path, f"{TIDY}{SETTLE}# Why.\n")
    assert copy["code"] == "duplicate"
    assert copy["relatedInformation"][0]["location"]["uri"] == (project.path / "app/new.py").as_uri()


def test_a_renamed_file_keeps_its_past(editor, project):
    project.commit("Add a tangle", {"app/a.py": TANGLE})
    project.git("mv", "app/a.py", "app/c.py")
    path = project.path / "app/c.py"
    assert editor.open(path) == editor.edit(path, f"# Why.\n{TANGLE}") == []


def test_each_file_is_judged_by_its_own_repository_or_by_none(editor, project, tmp_path):
    strict = Repo(tmp_path / "another one ü")
    strict.commit("Start", {"quality-gate.toml": "[gate.limits]\ncyclomatic = 2\n"})
    assert places(editor.open(strict.path / "new.py", branchy())) == [("over-limit", 1)]
    assert editor.open(project.path / "new.py", branchy()) == []
    (outside,) = editor.open(loose := tmp_path / "loose.py", TANGLE)
    assert (outside["code"], outside["severity"]) == ("new-in-tail", 2)
    assert editor.about(loose, "codeLens") == []


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_positions_are_the_protocols(editor, project, line_end):
    head = "def tangle(rows, limit):  # 😀é"
    text = "# \f \u2028 \x85\n" + TANGLE.replace("def tangle(rows, limit):", head)
    editor.open(path := project.path / "app/a.py")
    (shown,) = editor.edit(path, text.replace("\n", line_end))
    assert shown["range"] == {"start": {"line": 1, "character": 0}, "end": {"line": 1, "character": len(head) + 1}}


def test_a_file_in_utf_16_is_judged_as_it_will_be_saved(editor, project):
    project.commit("Add a tangle", {"app/wide.py": TANGLE.encode("utf-16")})
    assert places(editor.open(project.path / "app/wide.py", TANGLE)) == [("not-analysed", 1)]


def test_lens_and_hover_follow_a_risky_function_through_edits(editor, fixed):
    path, text = fixed.path / "app/a.py", fixed.read("app/a.py")
    editor.open(path)
    editor.edit(path, "\n\n" + text.replace("def parse", "def renamed"))
    editor.edit(path, "half = (\n\n\n" + text.replace("def parse", "def renamed"))
    (lens,) = editor.about(path, "codeLens")
    assert lens["range"]["start"] == {"line": 8, "character": 0}
    assert lens["command"]["title"].startswith("risk rank 1 of 14 functions")
    hover = editor.about(path, "hover", position={"line": 8, "character": 6})["contents"]["value"]
    assert "fixed 3 times" in hover
    assert hover.index("Fix crash on \\<b\\>empty") < hover.index("Fix wrong total") < hover.index("Fix crash on a tab")
    assert "\x1b" not in hover + lens["command"]["title"]
    assert editor.about(path, "hover", position={"line": 3, "character": 6}) is None


CRASHING_GRAMMAR = """
import os, signal, sys
def watch(event, arguments):
    if event == "import" and arguments[0] == "tree_sitter_go":
        os.kill(os.getpid(), signal.SIGKILL)
sys.addaudithook(watch)
"""


def test_a_grammar_that_crashes_costs_one_file_and_leaves_nothing_behind(project, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(CRASHING_GRAMMAR)
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("TMPDIR", str(scratch))
    with Editor(project.path) as editor:
        (crashed,) = editor.open(project.path / "app/main.go", SAMPLES["go"][1])
        assert (crashed["code"], "crashed" in crashed["message"]) == ("not-analysed", True)
        path = project.path / "app/a.py"
        assert places(editor.open(path, TANGLE)) == [("new-in-tail", 1)]
        files = sum(path.is_file() for path in scratch.rglob("*"))
        for number in range(20):
            editor.edit(path, f"{TANGLE}# {number}\n")
        assert sum(path.is_file() for path in scratch.rglob("*")) <= files + 4
        children = psutil.Process(editor.process.pid).children()
        editor.request("shutdown")
        editor.process.kill()
        editor.process.wait()
    assert (list(scratch.iterdir()), [child for child in children if child.is_running()]) == ([], [])


def test_a_notification_leaves_nothing_in_the_protocol():
    protocol = LanguageServer("test", "1", protocol_cls=ForgetfulProtocol).protocol
    protocol.handle_message(types.SetTraceNotification(types.SetTraceParams(types.TraceValue.Verbose)))
    assert (protocol.trace, protocol._request_futures) == (types.TraceValue.Verbose, {})


def test_a_server_that_is_terminated_ends_though_its_input_is_open(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with Editor() as editor:
        editor.process.terminate()
        assert (editor.process.wait(60), list(tmp_path.iterdir())) == (143, [])


@pytest.mark.parametrize(("command", "package"), [("lsp", "pygls"), ("mcp", "mcp")])
def test_a_missing_extra_is_named(repo, tmp_path, command, package):
    (tmp_path / "sitecustomize.py").write_text(f"import sys\nsys.modules['{package}'] = None\n")
    done = repo.run(command, expect=2, env={"PYTHONPATH": str(tmp_path)}, stdin="")
    assert f'pip install ".[{command}]"' in done.stderr


def test_the_hook_imports_nothing_of_the_servers(project):
    project.stage({"app/a.py": TANGLE})
    imported = project.run("check", "--staged", expect=1, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "quality_gate.gate.checking" in imported
    assert [name for name in ("servers", "pygls", "mcp", "asyncio", "session") if name in imported] == []
