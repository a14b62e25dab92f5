import json
import math

import pytest

from tests.support import branchy, run
from tests.templates.history import HOT, grow

MODEL = """
[model.files.parts]
bug_fixes = 1
cyclomatic_sum = 3

[model.functions.parts]
bug_fixes = 1
cyclomatic = 1
parameters = 1
"""


@pytest.fixture
def app(repo):
    return grow(repo)


def factors(found):
    return {factor["metric"]: factor for factor in found["mendable"] + found["history"]}


def test_a_file_agrees_with_the_report(app):
    found, report = app.json("explain", HOT), app.json("report")
    file = report["files"][0]
    assert (found["kind"], found["path"], found["among"]) == ("file", HOT, 33)
    assert all(found[key] == file[key] for key in ("rank", "quality", "risk", "reasons", "main_authors"))
    measures = [*factors(found).values(), *found["others"]]
    assert {m["metric"]: m["value"] for m in measures}.items() >= {
        name: value for name, value in file["metrics"].items() if value is not None
    }.items()
    assert sum(factor["share"] for factor in factors(found).values()) == pytest.approx(1, abs=1e-4)
    assert [fix["title"] for fix in found["fixes"]] == [f"Fix crash {n} in tangled" for n in (5, 4, 3, 2, 1)]
    assert [pair["partner"] for pair in found["coupling"]] == ["app/twin.py"]
    assert [(period["changes"], period["fixes"]) for period in found["trend"]] == [(1, 0)] + [(1, 1)] * 5
    assert [part["function"] for part in found["parts"]] == ["tangled", "easy"]


def test_the_shares_are_the_exact_split_and_history_is_kept_apart(app):
    app.commit("Configure", {"quality-gate.toml": MODEL})
    found = app.json("explain", HOT)
    # Of 33 files, two were fixed as often and one is as complex.
    history, code = -math.log(2 / 33) / 4, -math.log(1 / 33) * 3 / 4
    assert found["quality"] == pytest.approx(math.exp(-history - code))
    [mendable], [past] = found["mendable"], found["history"]
    assert (mendable["metric"], mendable["value"], mendable["percentile"]) == ("cyclomatic_sum", 23, 96)
    assert (past["metric"], past["words"], past["percentile"]) == ("bug_fixes", "fixed 5 times", 93)
    assert mendable["share"] == pytest.approx(code / (history + code), abs=1e-6)


def test_the_gain_of_the_edit_is_what_a_file_with_that_value_scores(repo):
    sizes = {"big.py": 15, "half.py": 7, **{f"small{n}.py": 1 for n in range(10)}}
    files = {path: branchy("work", branches) + "A = 1\n" * (40 - 2 * branches) for path, branches in sizes.items()}
    repo.commit("Add", files | {"quality-gate.toml": MODEL.replace("cyclomatic_sum", "cyclomatic_max")})
    found, risks = repo.json("explain", "big.py"), {f["path"]: f["risk"] for f in repo.json("report")["files"]}
    of_file, of_function = found["edits"]
    assert (of_file["metric"], of_file["value"], of_file["target"]) == ("cyclomatic_max", 16, 8)
    assert of_file["gain"] == pytest.approx(1 - risks["half.py"] / risks["big.py"], abs=1e-5)
    assert (of_function["function"], of_function["metric"]) == ("work", "cyclomatic")
    assert repo.json("explain", "small0.py")["edits"] == []


def test_a_line_names_its_function(app):
    tangled, easy = app.json("explain", f"{HOT}:10"), app.json("explain", f"{HOT}:45-48")
    assert (tangled["function"], tangled["lines"], tangled["rank"]) == ("tangled", [[1, 42]], 1)
    assert tangled["risk"] == app.json("report")["files"][0]["functions"][0]["risk"]
    assert (len(tangled["fixes"]), easy["function"], easy["fixes"]) == (5, "easy", [])
    blank = app.json("explain", f"{HOT}:43")
    assert blank["kind"] == "file" and "Line 43 holds no code" in blank["notices"][-1]


def test_a_package_from_another_folder(app):
    found = json.loads(run("explain", "..", "--format", "json", cwd=app.path / "app/calm").stdout)
    package = next(package for package in app.json("report")["packages"] if package["path"] == "app")
    assert found["kind"] == "package"
    assert all(found[key] == package[key] for key in ("path", "rank", "risk", "sloc"))
    assert (found["parts"][0]["path"], len(found["parts"])) == (HOT, 32)
    assert (len(found["fixes"]), found["coupling"]) == (5, [])
    assert sum(factor["share"] for factor in factors(found).values()) == pytest.approx(1, abs=1e-4)


def test_a_colon_in_a_path(repo):
    repo.commit("Add", {"a:b.py": branchy(), "old:2/c.py": branchy()})
    assert repo.json("explain", "a:b.py:2")["function"] == "work"
    assert repo.json("explain", "old:2")["kind"] == "package"


def test_a_file_that_is_gone_can_be_explained_at_its_commit(app):
    app.git("rm", "-rq", "app/core")
    app.commit("Remove the core")
    assert len(app.json("explain", HOT, "--rev", "HEAD~3")["fixes"]) == 3
    assert "is not in commit" in app.run("explain", HOT, expect=2).stderr


def test_what_cannot_be_explained_says_why(app):
    for target, message in {
        "tests/test_hot.py": "was left out: test. If it is product code, add it to `include`",
        "notes.txt": "was left out: unsupported language",
        "hot.py": f"Did you mean '{HOT}'?",
        f"{HOT}:999": "has 48 lines",
        f"{HOT}:0": "has 48 lines",
        "app:3": "is a folder",
    }.items():
        assert message in app.run("explain", target, expect=2).stderr


def test_text_formats_keep_names_out_on_request_and_text_as_text(app):
    app.commit("Fix <b>crash</b> | \x1b[31m for a@example.com", {HOT: branchy("tangled", 21)})
    terminal = app.run("explain", HOT).stdout
    assert "author-b" in terminal and "What an edit can mend" in terminal and "What is history" in terminal
    assert "\x1b" not in terminal and "example.com" not in terminal
    markdown = app.run("explain", HOT, "--format", "markdown", "--no-author-names").stdout
    assert "author-" not in markdown and r"\<b\>crash\</b\> \|" in markdown


def test_a_metric_with_words_of_its_own_is_told_in_them(app):
    [factor] = [each for each in app.json("explain", HOT)["mendable"] if each["metric"] == "identifiers"]
    assert factor["words"] == f"uses {factor['value']:.0f} identifiers"
