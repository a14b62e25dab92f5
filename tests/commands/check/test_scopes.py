"""Which content is judged, and by whose config and baseline."""

import pytest

from quality_gate.baseline.making import baseline_of
from quality_gate.commands.check.run import run_check
from quality_gate.errors import UserError
from quality_gate.gate.replay import replay
from quality_gate.project import Project
from quality_gate.ranking.pipeline import rank_commit
from tests.commands.check.samples import BASELINE, LEGACY, check, found, nested
from tests.support import Repo, branchy, run

DEEP = [("error", "new-in-tail", "deep")]
LOOSE = "[gate]\nwarn-only = true\n"


def test_staged_judges_the_index_and_says_what_it_left(gate, project):
    project.write({"app/tidy0.py": nested()})
    result = run_check(staged=True)
    assert (found(result), result["notices"][0][:30]) == ([], "Unstaged edits were not judged")
    project.git("add", "-A")
    project.write({"app/tidy0.py": branchy(), "quality-gate.toml": "[gate]\n"})
    result = run_check(staged=True)
    assert found(result) == DEEP
    assert [notice[:19] for notice in result["notices"]] == ["The index has no co", "Unstaged edits were"]


def test_the_staged_config_comes_before_the_work_trees(gate, project):
    project.stage({"app/new.py": nested(), "quality-gate.toml": "[gate]\n"})
    project.write({"quality-gate.toml": LOOSE, BASELINE: "damaged"})
    assert found(run_check(staged=True)) == DEEP


def test_by_hand_it_judges_the_work_tree_from_any_folder(project):
    project.write({"app/new.py": nested(), "app/legacy.py": None, "lib/moved.py": branchy("legacy", LEGACY)})
    before = sorted((project.path / ".git").rglob("*"))
    assert found(check(project)) == found(check(project, "app")) == DEEP
    assert found(check(project, "lib/moved.py")) == []
    assert "app/new.py:1: error" in run("check", "new.py", cwd=project.path / "app", expect=1).stdout
    assert "does not exist" in project.run("check", "app/typo.py", expect=2).stderr
    assert sorted((project.path / ".git").rglob("*")) == before


def test_it_never_passes_on_nothing_in_silence(gate, project):
    assert "--base" in run_check()["notices"][0]
    project.stage({"app/legacy.py": nested(), "tests/test_a.py": nested()})
    project.write({"app/legacy.py": branchy("legacy", LEGACY)})
    assert "check --staged" in run_check()["notices"][0]
    assert run_check([project.path / "tests/test_a.py"])["files"][0]["reason"] == "test"
    assert "Uncommitted edits were not judged" in run_check(base="HEAD")["notices"][0]


def test_a_verdict_does_not_depend_on_the_batch(gate, project, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT", "1")
    files = {"app/legacy.py": "", "app/moved.py": branchy("legacy", LEGACY), "app/new.py": nested()}
    together = gate(files, *files, staged=False)["findings"]
    assert together == [finding for name in files for finding in gate({}, name, staged=False)["findings"]]
    assert len(together) == 1


def test_unchanged_files_are_held_to_what_the_baseline_accepted(gate, project):
    assert found(gate({}, "app", staged=False)) == []
    project.commit(files={"app/legacy.py": branchy("legacy", 45), "app/new.py": nested()})
    assert found(gate({}, "app", staged=False)) == [("error", "drift", "legacy"), ("error", "drift", "deep")]
    project.commit(files={BASELINE: None})
    assert {level for level, _, _ in found(gate({}, "app", staged=False))} == {"warning"}


def test_all_files_judges_the_work_tree(project, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT", "1")
    monkeypatch.chdir(project.path)
    project.write({"app/tidy0.py": nested(), "app/untracked.py": nested(), "app/unnamed.py": nested()})
    assert found(run_check([project.path / f"app/{name}.py" for name in ("tidy0", "tidy1", "untracked")])) == DEEP * 2


def test_odd_names(project):
    project.stage({name: nested() for name in ("-x.py", "[id].py", "i.py", "a b/caf\u00e9.py")})
    result = check(project, "-x.py", "[id].py", "a b/caf\u00e9.py", env={"PRE_COMMIT": "1"})
    assert [finding["path"] for finding in result["findings"]] == ["-x.py", "[id].py", "a b/caf\u00e9.py"]


@pytest.mark.parametrize("hash_name", ["sha1", "sha256"])
def test_before_the_first_commit(tmp_path, hash_name):
    repo = Repo(tmp_path, f"--object-format={hash_name}")
    repo.stage({"a.py": nested(depth=12)})
    assert found(check(repo, "--staged")) == found(check(repo)) == DEEP


def test_a_range_starts_at_the_merge_base_and_cannot_loosen_its_gate(gate, project):
    project.commit(files={"quality-gate.toml": "[gate]\n"})
    project.git("switch", "-qc", "topic")
    project.commit(files={"app/new.py": nested(), "quality-gate.toml": LOOSE, ".gitattributes": "* linguist-generated"})
    project.commit(files={BASELINE: None})
    project.git("switch", "-q", "main")
    project.commit(files={"app/legacy.py": branchy("legacy", 2)})
    project.git("switch", "-q", "topic")
    assert found(gate(base="main")) == DEEP


def test_without_a_merge_base_or_content_it_exits_2(project, tmp_path):
    project.git("switch", "-qc", "topic")
    project.commit(files={"app/legacy.py": nested()})
    project.git("config", "uploadpack.allowFilter", "true")
    shallow = project.clone(tmp_path / "shallow", "--depth=1", "--no-single-branch")
    assert "fetch-depth: 0" in shallow.run("check", "--base", "origin/main", expect=2).stderr
    assert "not a commit" in shallow.run("check", "--base", "nowhere", expect=2).stderr
    partial = project.clone(tmp_path / "partial", "--filter=blob:none")
    assert "partial clone" in partial.run("check", "--base", "origin/main", expect=2).stderr


def test_a_merge_answers_only_for_its_own_edits(gate, project):
    project.git("switch", "-qc", "topic")
    project.commit(files={"app/theirs.py": nested("theirs"), "app/tidy0.py": "A = 1\n"})
    project.git("switch", "-q", "main")
    project.commit(files={"app/tidy0.py": "A = 2\n"})
    project.git("merge", "topic", check=False)
    with pytest.raises(UserError, match="unresolved conflicts"):
        run_check(staged=True)
    assert found(gate({"app/tidy0.py": "A = 3\n"})) == []
    assert found(gate({"app/tidy0.py": branchy("ours", 25)})) == [("error", "new-in-tail", "ours")]


def test_attributes_of_the_folders_above_count(gate, project):
    project.commit(files={"app/gen/.gitattributes": "*.py linguist-generated\n"})
    assert found(gate({"app/gen/x/a.py": nested()})) == []


def test_mistakes_in_the_settings_are_told_together(project):
    project.stage({"quality-gate.toml": "[gate]\ntail = 0.05\nflor = 3\nlimits.nesting = 'a'\n[[gate.overrides]]\n"})
    message = project.run("check", "--staged", expect=2).stderr
    for part in ("in percent", "Did you mean 'floor'?", "gate.limits.nesting: expected", "gate.overrides[1].paths"):
        assert part in message


def test_a_replay_agrees_with_the_hook(gate, project):
    start, commits, verdicts = project.git("rev-parse", "HEAD"), [], []
    for files in ({"app/new.py": nested()}, {"app/legacy.py": branchy("legacy", LEGACY + 1)}, {"README": "a"}):
        verdicts.append([finding["message"] for finding in gate(files)["findings"]])
        commits.append(project.commit())
    with Project(project.path) as opened:
        replayed = replay(opened, baseline_of(rank_commit(opened, start)), commits)
    assert [[finding["message"] for finding in each.findings] for each in replayed] == verdicts
    assert [(each.blocked, each.files) for each in replayed] == [(True, 1), (False, 1), (False, 0)]


def test_the_hooks_path_imports_nothing_heavy(project):
    project.stage({"app/new.py": nested(), "quality-gate.toml": "[gate]\nfloor = 20\n"})
    log = project.run("check", "--staged", expect=1, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "tree_sitter_python" in {name.partition(".")[0] for name in imported}
    assert not imported & {
        "click",
        "tree_sitter_java",
        "numpy",
        "rich",
        "lizard",
        "importlib.metadata",
        "quality_gate.collectors.history",
    }


@pytest.mark.parametrize("config", ["[gate]\nwarn-only = true\n", 'exclude = ["app/"]\n'])
def test_a_first_config_can_tighten_its_own_gate_but_not_loosen_it(gate, project, config):
    project.commit(files={"quality-gate.toml": config, "app/new.py": branchy("fresh", 25)})
    result = gate(base="HEAD~1")
    assert found(result) == [("error", "new-in-tail", "fresh")]
    assert "cannot loosen its own gate" in result["notices"][0]
    project.commit(files={"quality-gate.toml": "[gate.limits]\ncyclomatic = 3\n", "app/new.py": branchy("fresh", 5)})
    assert found(gate(base="HEAD~2")) == [("error", "over-limit", "fresh")]
