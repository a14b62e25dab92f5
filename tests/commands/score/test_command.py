import csv
import json
import subprocess
import sys
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from quality_gate import frames
from quality_gate.errors import UserError
from tests.support import branchy, run

TABLE = "name,size,depth,coverage\na,10,1,90.5\nb,40,4,10.5\nc,20,3,50\nd,30,2,70\n"
TREE = """
low-is-bad = ["coverage"]
[parts]
coverage = 1
[parts.code]
weight = 3
copula = "empirical"
parts = { Size = 1, depth = 1 }
"""


@pytest.fixture
def score(tmp_path):
    def scored(*options, table=TABLE, files=None, **expectations):
        for name, text in {"t.csv": table, **(files or {})}.items():
            (tmp_path / name).write_bytes(text.encode())
        return run("score", "t.csv", *options, cwd=tmp_path, **expectations)

    return scored


@pytest.fixture
def result(score):
    return lambda *options, **more: json.loads(score(*options, "--format", "json", **more).stdout)


def field(result, name="quality"):
    return [row[name] for row in result["rows"]]


def test_the_empirical_copula_by_hand(result):
    scored = result("--columns", "size,depth", "--copula", "empirical")
    assert [(row["id"], row["quality"], row["rank"]) for row in scored["rows"]] == [
        ("a", 1, 4),
        ("b", 0.25, 1),
        ("c", 0.5, 2),
        ("d", 0.5, 2),
    ]
    assert scored["measures"]["sensitivity"] == 0.75
    assert field(scored, "outlier") == [False, True, False, False]


def test_direction_and_weights(result):
    scored = result("--low-is-bad", "Coverage", "--weights", "size=3,depth=0")
    assert field(scored) == pytest.approx([1, 0.25, 0.75**0.75 * 0.5**0.25, 0.5**0.75 * 0.75**0.25])
    assert [(each["name"], each["weight"]) for each in scored["metrics"]] == [("size", 0.75), ("coverage", 0.25)]
    assert field(scored, "weakest") == [None, "size", "coverage", "size"]


def test_a_tree_from_a_model_file(result):
    scored = result("--model", "m.toml", files={"m.toml": TREE})
    assert field(scored) == pytest.approx([1, 0.25, 0.5, 0.5**0.75 * 0.75**0.25])
    assert [each["code"] for each in field(scored, "characteristics")] == [1, 0.25, 0.5, 0.5]


def test_a_best_value_in_the_middle(result):
    assert field(result("--columns", "size", "--best", "size=20")) == [0.75, 0.25, 1, 0.75]
    model = {"m.toml": 'low-is-bad = "size"\nbest = { size = 20 }'}
    assert field(result("--columns", "size", "--model", "m.toml", files=model)) == [0.75, 1, 0.25, 0.75]


def test_derived_weights_are_shared_among_copies(result):
    scored = result("--low-is-bad", "coverage", "--weights", "distinct")
    assert [each["weight"] for each in scored["metrics"]] == pytest.approx([0.5, 0.25, 0.25])


@pytest.mark.parametrize(("copula", "expected"), [("empirical", [1, 0, 0, 0]), ("product", [1, 0, 0.5, 0])])
def test_a_reference_table(result, copula, expected):
    files = {"old.csv": "DEPTH;SIZE\n1;25\n3;15\n"}
    scored = result("--columns", "size,depth", "--copula", copula, "--baseline", "old.csv", files=files)
    assert field(scored) == pytest.approx(expected)


def test_the_projects_baseline_file(repo, score, result):
    repo.commit(files={f"f{count}.py": branchy(branches=count) for count in (1, 2, 3, 4)})
    repo.run("baseline")
    options = ("--baseline", repo.path / ".quality-gate-baseline.json")
    table = "path,SLOC\na,4\nb,7\nc,11\n"
    assert field(result(*options, table=table)) == [1, 0.5, 0]
    assert "counts whole rows" in score(*options, "--copula", "empirical", table=table, expect=2).stderr
    repo.commit(files={"quality-gate.toml": '[model.files]\ncopula = "empirical"\nparts = { sloc = 1, functions = 1 }'})
    repo.run("baseline")
    assert field(result(*options, "--copula", "empirical", table=table)) == [1, 0.5, 0]


def test_agreement_with_another_column(result):
    scored = result("--columns", "size", "--compare", "depth")["agreement"]
    assert (scored["spearman"], scored["kendall_distance"], scored["bias"]) == pytest.approx((0.8, 1 / 6, 0))
    assert [each["name"] for each in result("--compare", "depth")["metrics"]] == ["size", "coverage"]


def test_a_missing_value_is_unknown(result):
    scored = result(table="id,x,y\n7,1,\n8,2,5\n9,,n/a\n")
    assert field(scored, "id") == ["7", "8", "9"]
    assert field(scored) == [1, pytest.approx(0.5**0.5), None]
    assert field(scored, "rank") == [2, 1, None]
    assert "No score for 1 of the 3 rows" in scored["notices"][0]


def test_a_table_as_a_spreadsheet_saves_it(result):
    saved = (
        "\ufeffOur metrics;;;;\r\n;;;;\r\nNAME;Size;Depth;Coverage;Note\r\n;lines;;%;\r\n"
        "a;10;1;90,5;fine\r\n\r\nb;40;4;10,5;\r\nc;20;3;50;\r\nd;30;2;70;\r\nTotal;100;10;221;\r\n"
    )
    scored = result("--id", "name", table=saved)
    assert field(scored) == field(result())
    assert scored["notices"] == [
        "Not scored, as they hold no metric: Note.",
        "Low counts as bad in Coverage, as in any coverage. If 0 is its best, say so with --best.",
        "Not scored, as units or totals: line 4, 10.",
    ]


@pytest.mark.parametrize(
    ("before", "after"),
    [("", ",9\n"), ("", "Total (3 files),9\nPage 1,\n"), ("", "Average,3\nMax,5\n"), ("All files,9\n", "")],
)
def test_totals_are_no_items(result, before, after):
    scored = result(table=f"name,size\n{before}a,1\nmax,5\nc,3\n{after}")
    assert (field(scored, "id"), field(scored, "rank")) == (["a", "max", "c"], [3, 1, 2])
    assert "totals" in scored["notices"][0]


@pytest.mark.parametrize("last", [",Z,30\n", ",,30\n,,4\n", "sum (math.py),Z,30\n"])
def test_rows_that_only_look_like_totals_are_items(result, last):
    assert len(result(table=f"module,file,size\ncore,X,1\nui,Y,2\n{last}")["rows"]) == 2 + last.count("\n")


def test_a_numeric_id_is_no_metric(result):
    scored = result(table="class_id,size\n101,1\n102,5\n103,3\n")
    assert (field(scored, "id"), field(scored, "rank")) == (["101", "102", "103"], [3, 1, 2])


@pytest.mark.parametrize(("values", "best"), [("0.3 0.7", "0.5"), ("1000.3 1000.7", "1000.5"), ("10% 30%", "20%")])
def test_equal_distances_from_the_best_tie(result, values, best):
    table = "name,x\n" + "".join(f"item,{value}\n" for value in [*values.split(), best])
    assert field(result("--best", f"x={best}", table=table), "rank") == [1, 1, 3]


def test_percentages_are_not_compared_with_fractions(score):
    files = {"old.csv": "name,x\na,0.1\nb,0.9\n"}
    assert "fractions" in score("--baseline", "old.csv", table="name,x\na,5%\n", files=files, expect=2).stderr


def test_rows_without_names_are_numbered(result):
    assert field(result(table="x,y\n5,1\n6,2\n"), "id") == ["1", "2"]
    assert [each["name"] for each in result(table=",name,x\n0,sum,5\n1,b,6\n")["metrics"]] == ["x"]


def test_many_ties_point_to_two_steps(score):
    table = "x,y\n" + "".join(f"{index},{-index}\n" for index in range(20))
    assert "20 of 20 rows tie on one score" in (notice := score("--copula", "empirical", table=table).stderr)
    assert "two steps" in notice
    assert not score(table=table).stderr


def test_names_stay_text(score, tmp_path):
    screen = score("-o", "-", "-o", "out.csv", table="name,@x\n=1+1,2\n[red]\x1b[2Jb,1\n").stdout
    assert "[red]\\x1b[2Jb" in screen
    assert list(csv.reader((tmp_path / "out.csv").read_text().splitlines()))[1] == ["'=1+1", "0.5", "1", "1", "'@x"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--columns sise", "no column 'sise'. Did you mean 'size'?"),
        ("--id nome", "Did you mean 'name'?"),
        ("--columns name", "names the rows"),
        ("--columns size --low-is-bad depth", "'depth' has a setting, but is not scored"),
        ("--weights size=2 --copula empirical", "has no weights"),
        ("--model m.toml --weights size=2", "has no weights"),
        ("--weights size=-1", "below 0"),
        ("--weights size=big", "takes COLUMN=NUMBER"),
        ("--weights consens", "Did you mean 'consensus'?"),
        ("--columns size --weights size=0", "Every weight"),
        ("--model m.toml --columns size", "already names the metrics"),
        ("--model typo.toml", "Did you mean 'low-is-bad'?"),
        ("--baseline old.csv", "old.csv has no column 'depth'"),
        ("--baseline gone.csv", "Cannot read gone.csv"),
    ],
)
def test_wrong_options(score, options, message):
    files = {"m.toml": TREE, "typo.toml": "low_is_bad = []", "old.csv": "size\n1\n"}
    assert message in score(*options.split(), files=files, expect=2).stderr


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("name,x\n", "no rows"),
        ('[{"name": "a", "x": 1}]', "is JSON"),
        ("a,1,2\nb,3,4\n", "Put a row of column names"),
        ("name,kind\na,b\n", "No column of numbers"),
        ("Metrics, March\nname,x\na,1\nb,2\n", "delete the title"),
        ("name,x,x\na,1,2\n", "2 columns named 'x'"),
        ("name,x\na,1\nb,2\nc,many\n", "'many' on line 4"),
    ],
)
def test_wrong_tables(score, table, message):
    assert message in score(table=table, expect=2).stderr


def test_the_command_needs_no_extra(tmp_path):
    (tmp_path / "t.csv").write_text(TABLE)
    code = (
        "import sys; sys.modules.update(pandas=None, numba=None); from quality_gate.cli.main import main; exit(main())"
    )
    options = ["score", "t.csv", "--copula", "empirical"]
    assert subprocess.run([sys.executable, "-c", code, *options], cwd=tmp_path, capture_output=True).returncode == 0


def test_a_frame_scores_as_the_command_does(result, tmp_path):
    scored = result("--model", "m.toml", "--baseline", "t.csv", files={"m.toml": TREE})
    frame = pd.read_csv(tmp_path / "t.csv", index_col="name")
    for baseline in (frame, tmp_path / "t.csv"):
        scores = frames.score(frame, model=tmp_path / "m.toml", baseline=baseline)
        assert scores["quality"].to_dict() == dict(zip("abcd", field(scored), strict=True))
        assert scores["rank"].tolist() == field(scored, "rank")
        assert scores["quality_code"].tolist() == [1, 0.25, 0.5, 0.5]
        assert scores.attrs["measures"] == scored["measures"]


def test_frames_with_gaps_and_faults():
    frame = pd.DataFrame({"x": pd.array([1, None, 3], dtype="Int64"), "note": list("abc"), 5: [1, np.inf, 2]})
    assert frames.score(frame, columns="x")["rank"].tolist() == [2, pd.NA, 1]
    for columns, message in (("note", "is not a number"), ([5], "infinity")):
        with pytest.raises(UserError, match=message):
            frames.score(frame, columns=columns)
    with pytest.raises(UserError, match="no value to score"):
        frames.score(frame[:0], weights="consensus")


def test_numbers_that_pandas_keeps_as_objects_are_scored():
    for cells in (["9", "-", "1"], [True, None, False], [Decimal(9), pd.NA, Decimal(1)]):
        assert frames.score(pd.DataFrame({"x": cells, "note": list("abc")}))["rank"].tolist() == [1, pd.NA, 2]


def test_options_as_pandas_users_give_them():
    frame = pd.DataFrame([[1, 3, 1], [2, 2, 2], [3, 1, 3]])
    scores = frames.score(frame, weights=pd.Series({0: 5, 1: 1}), best={1: 0}, compare=2)
    assert (scores["rank"].tolist(), scores.attrs["agreement"]["column"]) == ([3, 2, 1], "2")
