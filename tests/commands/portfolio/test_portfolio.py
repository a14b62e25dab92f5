"""Many repositories on one yardstick, in local processes."""

import csv
import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from quality_gate.commands.portfolio import member as portfolio_member
from quality_gate.commands.portfolio.member import read_member, software
from quality_gate.commands.portfolio.scores import _ranks
from tests.support import Repo, branchy, run


def calm(path):
    repo = Repo(path)
    repo.commit("Add the code", {f"m{n}.py": branchy(f"f{n}", 1 + n % 3) for n in range(8)})
    for number in range(3):
        repo.commit("Fix a crash", {"m0.py": branchy("f0", 4 + number)}, days=300)
    return repo


def stormy(path):
    """Its code is simpler than `calm`'s, and all of it is fixed again and again."""
    repo = Repo(path)
    for number in range(5):
        files = {f"s{n}.py": f"def s{n}():\n    return {number}\n" for n in range(4)}
        repo.commit("Fix a crash" if number else "Add the code", files, author=f"author-{'ab'[number % 2]}")
    return repo


def portfolio(folder, *arguments, **options):
    return json.loads(run("portfolio", *arguments, "--format", "json", cwd=folder, **options).stdout)


def by_name(result):
    return {system["name"]: system for system in result["repositories"]}


def test_the_yardstick_is_that_of_pooled_baselines_and_a_system_is_the_mean_of_its_files(tmp_path):
    repos = [calm(tmp_path / "calm"), stormy(tmp_path / "stormy")]
    result = portfolio(tmp_path, "calm", "stormy")
    assert [(system["name"], system["rank"]) for system in result["repositories"]] == [("stormy", 1), ("calm", 2)]
    worst = result["repositories"][0]
    assert worst["characteristics"]["history"] < worst["characteristics"]["code"] == 1
    assert (worst["files"], worst["sloc"], worst["commits"], result["files"]) == (4, 8, 5, 12)
    assert by_name(result)["calm"]["worst_files"][0]["path"] == "m0.py"

    for repo in repos:
        repo.run("baseline", "-o", f"../{repo.path.name}.json")
    run("baseline", "--from", "calm.json", "stormy.json", "-o", "pooled.json", cwd=tmp_path)
    assert portfolio(tmp_path, "stormy", "calm", "--baseline", "pooled.json") == result | {"yardstick": "baseline"}

    alone = portfolio(tmp_path, "calm", "--baseline", "pooled.json")["repositories"][0]
    repos[0].write({".quality-gate-baseline.json": (tmp_path / "pooled.json").read_bytes()})
    files = repos[0].json("report")["files"]
    assert alone["quality"] == pytest.approx(np.mean([file["quality"] for file in files]))
    assert [file["path"] for file in alone["worst_files"]] == [file["path"] for file in files[:5]]


def test_broken_repositories_are_reported_and_change_no_score(tmp_path):
    calm(tmp_path / "calm"), stormy(tmp_path / "stormy"), Repo(tmp_path / "empty")
    (tmp_path / "=plain").mkdir()
    Repo(tmp_path / "docs").commit(files={"a.md": "text"})
    Repo(tmp_path / "blank").commit(files={"a.py": "# a comment\n"})
    Repo(tmp_path / "config").commit(files={"a.py": branchy(), "quality-gate.toml": "exclud = []"})
    damaged = stormy(tmp_path / "damaged")
    tree = damaged.git("rev-parse", "HEAD^{tree}")
    stored = damaged.path / ".git/objects" / tree[:2] / tree[2:]
    stored.chmod(0o600)
    stored.write_bytes(b"damage")
    reasons = {
        "=plain": "not in a git repository",
        "blank": "hold no code",
        "config": "Did you mean 'exclude'",
        "damaged": "git says",
        "docs": "No product code",
        "empty": "no commits",
        "missing": "does not exist",
    }
    shown = run("portfolio", "calm", *reasons, "stormy", "-o", "-", "-o", "p.json", "-o", "p.csv", cwd=tmp_path).stdout
    result = json.loads((tmp_path / "p.json").read_text())
    assert [failure["name"] for failure in result["failed"]] == list(reasons)
    assert all(reasons[failure["name"]] in failure["reason"] for failure in result["failed"])
    assert result["repositories"] == portfolio(tmp_path, "calm", "stormy")["repositories"]
    assert "7 repositories could not be scored" in shown
    rows = list(csv.DictReader((tmp_path / "p.csv").read_text().splitlines(keepends=True)))
    assert [(row["name"], row["status"], row["rank"]) for row in rows[1:3]] == [
        ("calm", "scored", "2"),
        ("'=plain", "failed", ""),
    ]
    assert len(portfolio(tmp_path, "missing", "empty", expect=2)["failed"]) == 2


def test_a_bug_of_ours_is_a_reason_too(tmp_path, monkeypatch):
    monkeypatch.setattr(portfolio_member, "take_snapshot", lambda *_: 1 / 0)
    assert "bug in quality-gate: ZeroDivisionError" in read_member(stormy(tmp_path).path, 1, software())


def test_unknown_history_is_not_calm_and_is_read_again_once_fetched(tmp_path):
    calm(tmp_path / "calm")
    origin = stormy(tmp_path / "origin")
    origin.git("config", "uploadpack.allowFilter", "true")
    shallow = origin.clone(tmp_path / "shallow", "--depth", "2")
    origin.clone(tmp_path / "partial", "--filter=blob:none")
    systems = by_name(portfolio(tmp_path, "calm", "shallow", "partial"))
    for name in ("shallow", "partial"):
        system = systems[name]
        assert (system["history"], system["rank"], system["quality"]) == (name, None, None)
        assert system["characteristics"] == {"history": None, "code": 1}
        assert "history is unknown" in system["notices"][0]

    alike = portfolio(tmp_path, "shallow", "partial")
    assert [system["rank"] for system in alike["repositories"]] == [1, 1]
    assert "code alone" in alike["notices"][0]

    shallow.git("fetch", "-q", "--unshallow")
    assert by_name(portfolio(tmp_path, "calm", "shallow"))["shallow"]["rank"] == 1


def test_a_repository_counts_once_and_equal_names_stay_apart(tmp_path):
    calm(tmp_path / "a/app"), stormy(tmp_path / "b/app")
    once = portfolio(tmp_path, "a/app", "b/app")
    assert list(by_name(once)) == ["b/app", "a/app"]
    assert portfolio(tmp_path, "b/app", "a/app/", "a/app", "a/app/.git", "a/app/m0.py", "b/app") == once


def test_its_own_model_is_ignored_but_its_exclusions_hold(tmp_path):
    repo = calm(tmp_path / "calm")
    before = portfolio(tmp_path, "calm")
    repo.write({"quality-gate.toml": "[model.files.parts]\nsloc = 1\n"})
    assert portfolio(tmp_path, "calm") == before
    repo.write({"quality-gate.toml": 'exclude = ["m0.py"]\n'})
    assert portfolio(tmp_path, "calm")["files"] == 7


def test_a_rerun_does_only_what_is_new(tmp_path):
    repo = stormy(tmp_path / "stormy")
    first = portfolio(tmp_path, "stormy")
    (file,) = Path(os.environ["QUALITY_GATE_CACHE"]).glob("*.sqlite")
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        database.execute("DELETE FROM entries WHERE space != 'portfolio'")
        assert portfolio(tmp_path, "stormy") == first
        assert database.execute("SELECT space FROM entries").fetchall() == [("portfolio",)]
    repo.commit("Add more", {"new.py": branchy()})
    assert portfolio(tmp_path, "stormy")["files"] == 5


def test_ties_follow_the_number_of_files():
    quality = np.array([0.53, 0.4204, np.nan, 0.42, 0.43])
    assert _ranks(quality, [200] * 5) == [4, 1, None, 1, 3]
    assert _ranks(quality, [2] * 5) == [4, 1, None, 1, 1]
