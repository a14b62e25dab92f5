import pytest

from quality_gate import api
from tests.support import branchy


def hot(branches, limit=0):
    return branchy("calm", 4) + "\n\n" + branchy("troubled", branches).replace("x == 0", f"x == {limit}")


@pytest.fixture
def branch(repo):
    files = {"hot.py": hot(6), "plain.py": branchy("plain", 5) + branchy("other", 7), "tests/test_hot.py": ""}
    repo.commit("Start", files, author="author-gone")
    for number in range(1, 13):
        files = {"hot.py": hot(6, 100 + number), "tests/test_hot.py": f"n = {number}\n"}
        repo.commit(f"Fix limit {number}", files, author="author-b" if number % 3 else "author-a", days=40)
    repo.git("checkout", "-qb", "feature")
    return repo


def places(review):
    return [(stop["path"], stop["function"], stop["lines"]) for stop in review["inspection"]]


def test_the_line_that_keeps_being_fixed_comes_first_with_its_context(branch):
    edited = branch.read("plain.py").replace("x == 1", "x == 111", 1)
    branch.commit(files={"plain.py": edited, "hot.py": hot(6, 999)})
    review = branch.json("review")
    assert places(review) == [("hot.py", "troubled", [[14, 14]]), ("plain.py", "plain", [[4, 4]])]
    assert [note["title"] for note in review["inspection"][0]["past_fixes"]] == [
        f"Fix limit {n}" for n in range(12, 0, -1)
    ]
    assert review["inspection"][0]["reasons"][0] == "these lines were fixed 12 times before"
    assert review["inspection"][1]["past_fixes"] == []
    assert [pair["partner"] for pair in review["missing"]] == ["tests/test_hot.py"]
    assert [person["name"] for person in review["reviewers"]] == ["author-b"]
    assert "author-b" not in branch.run("review", "--no-author-names", "--format", "markdown").stdout


def test_code_that_often_changes_is_said_to_though_it_was_never_fixed(branch):
    for number in range(101, 105):
        branch.commit("Tune", {"plain.py": branchy("plain", 5).replace("== 1", f"== {number}") + branchy("other", 7)})
    branch.commit("Add more", {f"calm{number}.py": branchy(f"calm{number}") for number in range(8)})
    edited = ("plain.py", "calm0.py")
    branch.stage({path: branch.read(path).replace("== 2", f"== {len(path) + n}", 1) for n, path in enumerate(edited)})
    reasons = {stop["path"]: stop["reasons"] for stop in api.review(branch.path, staged=True)["inspection"]}
    assert reasons["plain.py"][0].startswith("the function was changed 4 times in the last year")
    assert reasons["calm0.py"] == ["nothing stands out"]


def test_renames_moves_and_generated_files_are_no_stops_and_are_not_safe(branch):
    moved = {
        "plain.py": branchy("plain", 5).replace("def plain", "def renamed"),
        "moved.py": branchy("other", 7),
        "api_pb2.py": branchy(),
    }
    reformatted = "# A note.\n" + hot(6, 112).replace("x == 1:", "x==1:")
    branch.commit(files=moved | {"hot.py": None, "warm.py": reformatted, "tests/test_hot.py": "n = 0\n"})
    review = api.review(branch.path)
    assert (review["inspection"], review["risk"]) == ([], None)
    assert {file["path"]: file["outcome"] for file in review["changed_files"]} == {
        **dict.fromkeys(("plain.py", "moved.py", "warm.py"), "moved"),
        "api_pb2.py": "not read",
        "tests/test_hot.py": "not ranked",
    }
    assert (review["skim"], len(review["not_ranked"])) == ([], 2)


def test_a_file_that_cannot_be_analysed_heads_the_list(branch):
    branch.commit(files={"hot.py": hot(7), "wide.c": "int x;\n".encode("utf-16")})
    first = api.review(branch.path)["inspection"][0]
    assert (first["path"], first["kind"]) == ("wide.c", "not analysed")


def test_a_large_change_is_riskier_and_is_cut_at_the_budget(branch):
    branch.commit(files={"plain.py": branch.read("plain.py") + "x = 1\n"})
    small = api.review(branch.path)["risk"]
    branch.commit(files={f"new{number}.py": branchy(f"new{number}", 9) for number in range(200)})
    review = api.review(branch.path, budget=50)
    assert (small["compared_with"], small["percentile"], review["risk"]["percentile"]) == (13, 0, 1)
    assert 30 <= sum(stop["effort"] for stop in review["inspection"]) <= 50
    assert sum(stop["effort"] for stop in review["inspection"] + review["beyond_budget"]) == review["lines"] == 4001
    assert len(branch.run("review", "--budget", "100%", "--format", "markdown").stdout) < 65_536


def test_it_judges_from_the_merge_base_and_falls_back_on_what_is_staged(branch):
    branch.commit(files={"new.py": branchy()})
    branch.git("checkout", "-q", "main")
    branch.commit(files={"theirs.py": branchy("theirs")})
    assert [path for path, *_ in places(api.review(branch.path, rev="feature"))] == ["new.py"]
    assert "no change to review" in branch.run("review").stdout
    branch.stage({"staged.py": branchy("staged")})
    branch.write({"staged.py": "unstaged = 1\n"})
    assert places(api.review(branch.path)) == [("staged.py", "staged", [[1, 8]])]
    assert "is not a commit" in branch.run("review", "--base", "nowhere", expect=2).stderr


def test_the_first_commit(repo):
    repo.stage({"a.py": branchy()})
    assert places(repo.json("review")) == [("a.py", "work", [[1, 8]])]


def test_what_the_gate_finds_comes_first_and_follows_the_rules_in_force(branch):
    branch.stage({"hot.py": hot(6, 999), "new.py": branchy("tangle", 40)})
    review = api.review(branch.path, staged=True, budget=1)
    [stop] = review["inspection"]
    assert (review["verdict"], stop["function"], stop["findings"][0]["rule"]) == ("fail", "tangle", "new-in-tail")
    branch.write({".quality-gate-baseline.json": "{"})
    review = api.review(branch.path, staged=True)
    assert review["verdict"] == "not-judged" and "could not judge" in review["notices"][-1]


def test_lines_that_no_test_runs_come_before_the_rest(branch, tmp_path):
    branch.stage({"hot.py": hot(6, 999), "plain.py": branch.read("plain.py").replace("plain1", "changed")})
    lines = "".join(f"DA:{line},{int(line != 5)}\n" for line in range(1, 13))
    (report := tmp_path / "lcov.info").write_text(f"SF:plain.py\n{lines}end_of_record\n")
    first, second = api.review(branch.path, staged=True, metrics=report)["inspection"]
    assert (first["path"], first["not_run"], second["not_run"]) == ("plain.py", [[5, 5]], [])
    assert first["reasons"][0] == "no test runs 1 of its changed lines"


def test_a_bot_is_never_the_one_to_ask(repo):
    for number, author in enumerate(["author-b", *["renovate[bot]"] * 3]):
        repo.commit(files={"a.py": branchy("work", 2 + 3 * number)}, author=author)
    repo.stage({"a.py": branchy("work", 12)})
    assert [person["name"] for person in api.review(repo.path, staged=True)["reviewers"]] == ["author-b"]


def test_the_reader_is_told_of_a_finding_that_the_change_suppresses(branch):
    branch.commit(files={"new.py": "# quality-gate: allow one for each opcode\n" + branchy("decode", 40)})
    review = api.review(branch.path)
    assert review["verdict"] == "pass"
    assert "The comment at new.py:1 suppresses `new-in-tail` for decode: one for each opcode" in review["notices"]


def test_lines_that_ran_are_not_among_those_named_as_not_run(branch):
    branch.commit(files={"new.py": "def f(x):\n    if x:\n        a()\n    if x > 1:\n        b()\n"})
    branch.write({"lcov.info": "SF:new.py\nDA:1,1\nDA:2,1\nDA:3,0\nDA:4,1\nDA:5,0\nend_of_record\n"})
    assert "not run: new.py:3, 5\n" in branch.run("review", "--metrics", "lcov.info").stdout
