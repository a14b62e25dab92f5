import csv
import io
import json
import subprocess
import sys

import pytest

from quality_gate import api
from quality_gate.reporters.text import csv_table
from tests.support import branchy, run


def test_an_output_is_written_through_a_link(repo, tmp_path):
    repo.commit(files={"a.py": branchy()})
    (tmp_path / "link.json").symlink_to(tmp_path / "site/check.json")
    repo.run("check", "a.py", "-o", tmp_path / "link.json")
    assert (tmp_path / "link.json").is_symlink()
    assert json.loads((tmp_path / "site/check.json").read_text())["verdict"] == "pass"


def test_standard_output_that_goes_to_a_file_is_added_to(repo, tmp_path):
    repo.commit(files={"a.py": branchy()})
    (tmp_path / "log").write_text("before\n")
    with (tmp_path / "log").open("a") as log:
        command = [sys.executable, "-m", "quality_gate", "check", "a.py", "-o", "json=/dev/stdout"]
        subprocess.run(command, cwd=repo.path, stdout=log, check=True)
    before, _, written = (tmp_path / "log").read_text().partition("\n")
    assert (before, json.loads(written)["verdict"]) == ("before", "pass")


def test_csv_holds_nothing_that_a_terminal_or_ci_would_obey():
    text = csv_table([["::error::x", "a\x1b[2Jb", "two\nlines", "x\n::error::y"]])
    assert next(csv.reader(io.StringIO(text))) == ["'::error::x", r"a\x1b[2Jb", "two\nlines", r"x\n::error::y"]


@pytest.mark.parametrize("damaged", ["objects/*/*", "refs/heads/main"])
def test_a_damaged_repository_is_not_taken_for_an_empty_one(repo, damaged):
    repo.commit(files={"a.py": branchy()})
    for file in (repo.path / ".git").glob(damaged):
        file.chmod(0o644)
        file.write_bytes(b"")
    with pytest.raises(api.UserError, match="is damaged"):
        api.report(repo.path)
    assert "is damaged" in repo.run("check", "--staged", expect=2).stderr


def test_score_knows_that_more_coverage_is_better(tmp_path):
    (tmp_path / "t.csv").write_text("name,Branch coverage\ngood,95\nbad,5\nmid,50\n")
    score = json.loads(run("score", "t.csv", "--format", "json", cwd=tmp_path).stdout)
    assert {row["id"]: row["rank"] for row in score["rows"]} == {"bad": 1, "mid": 2, "good": 3}


def test_no_line_for_a_terminal_is_a_command_to_a_ci_service(repo):
    for branches in (2, 3):
        repo.commit(
            "Fix crash", {"::error::x.py": branchy("work", branches), "##[error]y.py": branchy("more", branches)}
        )
    for command in (["review", "--base", "HEAD~"], ["report"], ["explain", "::error::x.py"]):
        printed = repo.run(*command).stdout
        assert "::error::x.py" in printed and "##[" not in printed
        assert [line for line in printed.splitlines() if line.lstrip().startswith("::")] == []
