import csv
import io

import pytest

from quality_gate import api
from tests.support import branchy, by_path


def test_the_file_and_the_function_that_keep_being_fixed_come_first(project):
    report = api.report(project.path)
    worst = report["files"][0]
    assert (worst["path"], worst["rank"], report["history"]) == ("core/hot.py", 1, "complete")
    assert "fixed 5 times in the last year, more than 81% of files" in worst["reasons"]
    assert [(f["name"], f["metrics"]["bug_fixes"], f["metrics"]["authors"]) for f in worst["functions"]] == [
        ("calm", 0, 1),
        ("troubled", 6, 2),
    ]
    assert (report["inspection"][0]["function"], report["inspection"][0]["lines"]) == ("troubled", [[23, 38]])
    assert [file["risk"] for file in report["files"]] == sorted((f["risk"] for f in report["files"]), reverse=True)


@pytest.mark.parametrize("unit", ["function", "file"])
def test_a_full_budget_covers_every_code_line_once(project, unit):
    inner = "".join(f"    {line}\n" for line in branchy("inner", 6).splitlines())
    project.commit(files={"nested.py": f"def outer():\n{inner}    def tiny():\n        pass\n    return inner\n"})
    report = api.report(project.path, budget="100%", unit=unit)
    covered = [
        (s["path"], n) for s in report["inspection"] for first, last in s["lines"] for n in range(first, last + 1)
    ]
    code = {(path, n) for path in by_path(report) for n, line in enumerate(project.read(path).split("\n"), 1) if line}
    assert len(covered) == len(set(covered))
    assert code <= set(covered)
    assert sum(stop["effort"] for stop in report["inspection"]) == len(code) == report["summary"]["sloc"]


@pytest.mark.parametrize("form", ["terminal", "markdown"])
def test_a_shared_rank_is_explained(repo, form):
    repo.commit(files={"small.py": "x = 1\n", "large.py": branchy()})
    assert "share a rank" not in repo.run("report", "--format", form).stdout
    repo.commit(files={"twin1.py": branchy("a", 9), "twin2.py": branchy("b", 9)})
    assert "share a rank" in repo.run("report", "--format", form).stdout


def test_a_budget_cuts_the_same_order(project):
    whole, short = (api.report(project.path, budget=budget)["inspection"] for budget in ("100%", 60))
    assert short == whole[: len(short)]
    assert sum(stop["effort"] for stop in short) <= 60 < sum(stop["effort"] for stop in whole[: len(short) + 1])


@pytest.mark.parametrize("budget", ["0", "0%", "101%", "-3", "1.5", "lots", ""])
def test_a_wrong_budget_is_refused(project, budget):
    with pytest.raises(api.UserError, match="such as 20%"):
        api.report(project.path, budget=budget)


def test_packages_are_lifted_from_their_files_at_every_level(project):
    project.commit(files={"lib/deep/er/x.py": branchy()})
    report = api.report(project.path)
    assert {package["path"] for package in report["folders"]} == {".", "core", "lib", "lib/deep", "lib/deep/er"}
    for package in report["folders"]:
        files = [f for f in report["files"] if f"./{f['path']}".startswith(f"./{package['path']}/".replace("./.", "."))]
        assert package["risk"] == pytest.approx(sum(file["risk"] for file in files))
        assert package["density"] == pytest.approx(package["risk"] / sum(file["metrics"]["sloc"] for file in files))
        assert package["rank"] == 1 + sum(other["density"] > package["density"] for other in report["folders"])


def test_a_folder_is_scored_against_the_whole_repository(project):
    whole, part = project.json("report"), project.json("report", "lib")
    assert {f["path"]: f["quality"] for f in part["files"]} == {
        f["path"]: f["quality"] for f in whole["files"] if f["path"].startswith("lib/")
    }
    assert (part["files"][0]["rank"], [package["path"] for package in part["packages"]]) == (1, ["lib"])
    assert {stop["path"][:4] for stop in part["inspection"]} == {"lib/"}


def test_what_is_left_out_is_listed_and_the_config_overrides_it(project):
    reasons = {entry["path"]: entry["reason"] for entry in api.report(project.path)["skipped"]}
    assert reasons == {
        "README.md": "unsupported language",
        "docs/conf.py": "documentation",
        "tests/test_hot.py": "test",
    }
    project.write(
        {"pyproject.toml": '[tool.x]\nv = "%"\n[tool.quality-gate]\ninclude = ["tests/"]\nexclude = ["lib"]\n'}
    )
    files = by_path(api.report(project.path))
    assert set(files) == {"core/hot.py", "core/partner.py", "core/__init__.py", "tests/test_hot.py"}
    assert files["tests/test_hot.py"]["metrics"]["lines_added"] == 1


def test_a_failure_never_looks_clean(project):
    project.commit(files={"broken.py": "def one(x:\n    return 1\n", "wide.c": "int x;\n".encode("utf-16")})
    report = api.report(project.path)
    assert by_path(report)["broken.py"]["status"] == "partial"
    assert [notice.split()[0] for notice in report["notices"]] == ["wide.c", "broken.py"]


def test_coupling_and_knowledge(project):
    report = api.report(project.path)
    assert report["coupling"][0] == {"path": "core/hot.py", "partner": "core/partner.py", "together": 7, "share": 1}
    concerns = {entry["path"]: entry["concern"] for entry in report["knowledge"]}
    assert (concerns["lib/calm0.py"], concerns["core/partner.py"]) == ("no longer active", "one person")
    assert by_path(report)["core/partner.py"]["main_authors"][0]["name"] == "author-b"


def test_reformatting_a_file_is_not_knowing_it(repo):
    repo.commit(files={"a.py": branchy()}, author="author-gone")
    repo.commit(files={"a.py": branchy().replace("\n", "\r\n")}, author="author-b", days=1500)
    assert api.report(repo.path)["knowledge"] == [{"path": "a.py", "concern": "no longer active"}]


def test_sweeping_commits_couple_nothing(repo):
    for round_number in range(5):
        repo.commit(files={f"m{number}.py": f"x = {round_number}\n" for number in range(25)})
    assert api.report(repo.path)["coupling"] == []


@pytest.mark.parametrize("format_name", ["json", "terminal", "markdown", "csv", "html"])
def test_no_address_is_ever_shown_and_names_can_be_left_out(project, format_name):
    project.commit("Fix crash seen by author-c@example.com", {"core/hot.py": branchy()}, author="author-d@example.com")
    assert "example.com" not in project.run("report", "--format", format_name).stdout
    assert "author-b" not in project.run("report", "--format", format_name, "--no-author-names").stdout


def test_silent_messages_are_noticed_and_patterns_mend_that(repo):
    for number in range(3):
        repo.commit("Virheen korjaus", {"a.py": f"x = {number}\n"})
    assert "fixes.patterns" in api.report(repo.path)["notices"][0]
    repo.write({"quality-gate.toml": '[fixes]\npatterns = ["korjaus"]\n'})
    report = api.report(repo.path)
    assert (report["notices"], report["files"][0]["metrics"]["bug_fixes"]) == ([], 3)


def test_a_config_can_define_any_tree(project):
    project.write({"quality-gate.toml": '[model.files]\ncopula = "empirical"\nparts = { sloc = 1, revisions = 1 }\n'})
    files = api.report(project.path)["files"]
    for file in files:
        as_bad = [all(o["metrics"][name] >= file["metrics"][name] for name in ("sloc", "revisions")) for o in files]
        assert file["quality"] == pytest.approx(sum(as_bad) / len(files))


def test_all_mistakes_in_the_config_are_reported_together(project):
    project.write({"quality-gate.toml": "exlude = []\nbudget = true\n[model.files]\nparts = { slock = 1 }\n"})
    message = project.run("report", expect=2).stderr
    for part in ("Did you mean 'exclude'?", "budget: expected", "Did you mean 'sloc'?"):
        assert part in message


def test_a_config_cannot_point_outside_the_repository(project, tmp_path):
    (tmp_path / "secret.toml").write_text("password = 'hunter2'")
    (project.path / "quality-gate.toml").symlink_to(tmp_path / "secret.toml")
    assert "outside the repository" in project.run("report", expect=2).stderr


def test_a_file_that_only_lacks_tests_stands_out(project, tmp_path):
    files = list(by_path(api.report(project.path)))
    assert files.index("lib/calm4.py") > 3
    table = "path,coverage\n" + "".join(f"{path},{0 if path == 'lib/calm4.py' else 90}\n" for path in files)
    (tmp_path / "coverage.csv").write_text(table)
    report = api.report(project.path, metrics=tmp_path / "coverage.csv")
    assert list(by_path(report)).index("lib/calm4.py") <= 1
    assert by_path(report)["lib/calm4.py"]["reasons"][0] == "no test runs it"


def test_being_listed_as_uncovered_never_makes_a_file_look_safer(project, tmp_path):
    (tmp_path / "coverage.csv").write_text("path,coverage\ncore/hot.py,0\nlib/calm7.py,0\nlib/calm5.py,0\n")
    report = api.report(project.path, metrics=tmp_path / "coverage.csv")
    assert list(by_path(report)) == list(by_path(api.report(project.path)))
    assert by_path(report)["lib/calm0.py"]["metrics"]["coverage"] is None


def test_design_metrics_are_measured_only_when_asked_for(project):
    project.commit(files={"core/shapes.py": "class A:\n    pass\n\n\nclass B(A):\n    pass\n"})
    assert "noc" not in by_path(api.report(project.path))["core/shapes.py"]["metrics"]
    report = api.report(project.path, design=True)
    assert by_path(report)["core/shapes.py"]["metrics"]["noc"] == 1
    assert next(package for package in report["packages"] if package["path"] == "core")["metrics"]["nc"] == 2


def test_users_text_stays_text(repo):
    name = "=[red]a|<b>`\x1b[31m.py"
    repo.commit(files={name: branchy(), "other.py": "x = 1\n"})
    assert "=[red]a|<b>`\\x1b[31m.py" in repo.run("report").stdout
    assert "`` =[red]a\\|<b>`\\x1b[31m.py ``" in repo.run("report", "--format", "markdown").stdout
    first = next(csv.DictReader(io.StringIO(repo.run("report", "--format", "csv").stdout)))
    assert first["path"] == "'=[red]a|<b>`\\x1b[31m.py"


def test_outputs_go_where_they_are_told(project, tmp_path):
    done = project.run("report", "-o", tmp_path / "a.md", "-o", f"csv={tmp_path / 'b'}")
    assert done.stdout == ""
    assert (tmp_path / "a.md").read_text().startswith("# repo at ")
    assert (tmp_path / "b").read_text().startswith("rank,path,")
    assert "--format" in project.run("report", "-o", "a.doc", expect=2).stderr


def test_the_api_gives_what_the_command_prints(project):
    assert api.report(project.path, budget=50) == project.json("report", "--budget", "50")
    assert api.bugs(project.path) == project.json("bugs")
    assert api.review(project.path, base="HEAD~1") == project.json("review", "--base", "HEAD~1")
    assert api.backtest(project.path, horizon=200) == project.json("backtest", "--horizon", "200")
    assert api.explain(project.path / "core/hot.py") == project.json("explain", "core/hot.py")
