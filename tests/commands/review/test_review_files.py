"""No changed file goes missing from a review."""

import html
import re

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from quality_gate.commands.review.page import run_review_page
from quality_gate.commands.review.run import ReviewOptions
from quality_gate.reporters import render
from quality_gate.reporters.review._words import headline
from tests.commands.review.test_review_safety import review_of
from tests.support import Repo, branchy

PLACES = ("src/{}.py", "tests/test_{}.py", "node_modules/{}.py", "{}.sh", "docs/{} é.md", "src/{}.lua")
EDITS = {
    "keep": lambda text: text,
    "edit": lambda text: text.replace("x == 1", "x == 11"),
    "comment": lambda text: f"# A note.\n{text}",
    "lose a function": lambda text: text[: text.rindex("def ")],
    "break": lambda text: text + "call(\n",
    "generate": lambda text: f"# @generated\n{text}",
    "binary": lambda text: f"\0\1\2{text}",
    "empty": lambda text: "",
}
FILE = st.tuples(*[st.sampled_from([*PLACES, None])] * 2, st.sampled_from(list(EDITS)), st.booleans())


@settings(max_examples=6, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(st.lists(FILE, min_size=12, max_size=25))
@example([(PLACES[0], place, edit, False) for place in (*PLACES[:3], "lib/{}.py", None) for edit in EDITS])
def test_every_file_is_there_once_under_both_its_paths(tmp_path_factory, files):
    repo = Repo(tmp_path_factory.mktemp("files"))
    texts = [branchy(f"first{number}", 6) + branchy(f"second{number}", 1) for number in range(len(files))]
    before = {old.format(f"f{n}x"): texts[n] for n, (old, *_) in enumerate(files) if old}
    repo.commit(files=before)
    after = {new.format(f"f{n}x"): EDITS[edit](texts[n]) for n, (_, new, edit, _) in enumerate(files) if new}
    repo.write(dict.fromkeys(before) | after)
    for number, (_, new, _, executable) in enumerate(files):
        if new and executable:
            (repo.path / new.format(f"f{number}x")).chmod(0o755)
    repo.stage({})
    listing = repo.git("-c", "core.quotePath=false", "diff", "--cached", "-M", "--name-status").splitlines()
    expected = sorted(line.split("\t")[1:] for line in listing)

    page = run_review_page(ReviewOptions(repo.path, staged=True, budget="1"))
    review = page["review"]
    assert sorted([*filter(None, (f["old_path"], f["path"]))] for f in review["changed_files"]) == expected
    stops = review["inspection"] + review["beyond_budget"]
    lists = {
        "to read": {place["path"] for stop in stops for place in (stop, *stop["also"])},
        "safe to skim": {entry["path"] for entry in review["skim"]},
        "not ranked": {entry["path"] for entry in review["not_ranked"]},
    }
    moved = {move[end]["path"] for move in review["moves"] for end in ("from", "to")}
    for file in review["changed_files"]:
        holders = [name for name, paths in lists.items() if file["path"] in paths]
        assert holders == {"moved": [], "not read": ["not ranked"]}.get(file["outcome"], [file["outcome"]])
        assert holders or {file["path"], file["old_path"] or file["path"]} <= moved
    for name, result, row in (
        ("terminal", review, r"(?m)^  ([a-z].*?)  "),
        ("markdown", review, r"(?m)^- (`[^`]*`(?: → `[^`]*`)?)(?: [^→]*?)?$"),
        ("html", page, r"<summary><code>(.*?)</code>"),
    ):
        rows = re.findall(row, html.unescape("".join(render("review", name, result))))
        assert sorted(re.split(" -> | → ", found.replace("`", "")) for found in rows) == expected, name


@pytest.mark.parametrize(
    "after", [{"a.py": None}, {"run.sh": "rm -rf data\n", "drop.sql": "DROP TABLE users;\n", "__init__.py": ""}]
)
def test_a_change_without_stops_is_not_called_harmless(repo, after):
    assert headline(review_of(repo, {"a.py": branchy()}, after)).startswith(f"Look over {len(after)} changed file")


def test_a_new_mode_is_not_layout(repo):
    repo.commit(files={"a.py": "x=1\n"})
    (repo.path / "a.py").chmod(0o755)
    repo.stage({"a.py": "x = 1\n"})
    review = repo.json("review", "--staged")
    assert (review["skim"], review["not_ranked"][0]["reason"]) == ([], "mode 644 to 755")
