import codecs
import json
import os
import random
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quality_gate.baseline.file import compose_baseline, parse_baseline
from quality_gate.baseline.percentile_tables import Tail
from quality_gate.baseline.percentiles import Ladder
from quality_gate.baseline.tables import gate_sections, pool_baselines, table_records, yardsticks_of
from quality_gate.changes.verdict import GATED
from quality_gate.config.gate import GateSettings
from quality_gate.errors import UserError
from quality_gate.gate.criteria import Criteria
from quality_gate.scoring.ecdf import Distribution
from tests.commands.check.samples import BASELINE, LEGACY, nested
from tests.support import branchy, run

FORMAT_1 = (Path(__file__).parent / "data" / "baseline-format-1.json").read_bytes()
ABOUT = json.loads(FORMAT_1)["about"]


def edited(**changes):
    return json.dumps(json.loads(FORMAT_1) | changes).encode()


def test_format_1_opens_in_every_release():
    baseline = parse_baseline(FORMAT_1, "old")
    (legacy,) = baseline.accepted_in("app/legacy.py")
    assert (legacy.name, legacy.metrics["cyclomatic"], baseline.function_count("python")) == ("legacy", 31, 121)
    assert yardsticks_of(baseline)["file"].distributions["sloc"].size == 7


@pytest.mark.parametrize(
    "copy",
    [
        FORMAT_1.replace(b"\n", b"\r\n"),
        codecs.BOM_UTF8 + FORMAT_1,
        FORMAT_1.rstrip(),
        FORMAT_1 + b"\n\n",
        FORMAT_1.replace(b"\n", b"\r"),
        codecs.BOM_UTF8 + FORMAT_1.replace(b"\n", b"\r\n"),
        FORMAT_1.decode().replace("\n", "\r\n").encode("utf-16"),
        FORMAT_1.decode().encode("utf-16-be"),
        json.dumps(json.loads(FORMAT_1), indent=4, sort_keys=True).encode(),
        json.dumps(json.loads(FORMAT_1)).encode("utf-16"),
    ],
)
def test_a_copy_saved_another_way_is_the_same(copy):
    baseline = parse_baseline(copy, "copy")
    assert baseline.data == parse_baseline(FORMAT_1, "old").data and baseline.is_as_written


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "cut short"),
        (FORMAT_1[:-20], "cut short"),
        (FORMAT_1.replace(b'"accepted":[\n', b'"accepted":[\n<<<<<<< HEAD\n'), "merge conflict"),
        (FORMAT_1.replace(b'"format":1', b'"format":2'), "Upgrade quality-gate"),
        (FORMAT_1.replace(b",31,30,", b',"31",30,'), "wrong value"),
        (edited(accepted=[["a.py", "f", "0", float("nan"), 1, 1, 1, 1]]), "record 1 of 'accepted'"),
        (edited(ladders=[]), "same functions"),
        (edited(about=ABOUT | {"engines": []}), "'engines'"),
        (b"[]", "no format number"),
        (
            FORMAT_1.replace(b'"cognitive",[0,', b'"cognitive",[0,5e-324,', 1).replace(b"1,2,3,30]", b"2,3,30]", 1),
            "of 'gate'",
        ),
    ],
)
def test_damage_is_named_with_the_remedy(data, cause):
    with pytest.raises(UserError, match=f"{cause}.*`quality-gate baseline`"):
        parse_baseline(data, BASELINE)


def opens_whole_or_is_refused(data):
    try:
        baseline = parse_baseline(data, "x")
    except UserError as error:
        assert str(error).startswith("x ")
        return
    assert parse_baseline(baseline.data, "x").data == baseline.data
    assert pool_baselines([baseline]).function_count() == baseline.function_count()
    criteria, metrics = Criteria(GateSettings(), baseline), dict.fromkeys(GATED, 20)
    assert 0 <= criteria.percent_worse("a.py", metrics) <= 100 and criteria.policy_for("a.py").tail > 0
    assert criteria.acceptance and criteria.far_beyond_files >= 0


FUZZED = settings(derandomize=True, database=None, deadline=None, max_examples=int(os.environ.get("EXAMPLES", 150)))
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3) | st.sampled_from(["all", "file"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=2), inner, max_size=2),
    max_leaves=5,
)


@FUZZED
@given(
    st.integers(0, len(FORMAT_1)), st.integers(0, 20), st.binary(max_size=4) | st.text('019-"[],e.\n').map(str.encode)
)
def test_no_changed_bytes_give_anything_but_a_baseline_or_a_clear_error(at, length, other):
    opens_whole_or_is_refused(FORMAT_1[:at] + other + FORMAT_1[at + length :])


@FUZZED
@given(st.data())
def test_nor_does_any_changed_value(data):
    holder = document = json.loads(FORMAT_1)
    while True:
        key = data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
        if not (holder[key] and isinstance(holder[key], dict | list) and data.draw(st.integers(0, 7))):
            break
        holder = holder[key]
    holder[key] = data.draw(VALUES | st.integers(0, 50))
    opens_whole_or_is_refused(json.dumps(document).encode())


def test_bisecting_finds_what_a_scan_finds():
    draw = random.Random(2)
    words = ["".join(draw.choices('a/."\\\n ,]\u00e9\udcff', k=draw.randint(1, 3))) for _ in range(60)]
    records = [[draw.choice(words), draw.choice(words), f"{at:012x}", at, 1, 1, 1, 1] for at in range(300)]
    baseline = parse_baseline(compose_baseline(ABOUT, {"accepted": records}).data, "x")
    for word in [*words, "absent"]:
        for field, found in enumerate((baseline.accepted_in(word), baseline.accepted_as(word))):
            assert sorted(each.metrics["cyclomatic"] for each in found) == [r[3] for r in records if r[field] == word]


def test_a_long_table_is_thinned_without_moving_its_tail():
    sample = np.random.default_rng(1).lognormal(size=50_000)
    exact = Distribution.of(sample)
    ((_, _, values, counts),) = table_records("file", {"sloc": exact})
    assert len(values) < 1000
    assert Distribution(np.array(values), np.array(counts)).score(sample) == pytest.approx(
        exact.score(sample), rel=0.011
    )


def test_the_hooks_plain_python_scores_as_the_copula_does():
    draw = np.random.default_rng(3)
    tail = Tail.of(draw.integers(1, [20, 40, 2, 300, 6], (500, len(GATED))).astype(float))
    ladder = Ladder(compose_baseline(ABOUT, gate_sections({"all": tail})), "all")
    rows = draw.integers(0, [30, 60, 4, 400, 9], (500, len(GATED))).astype(float)
    assert [ladder.score(dict(zip(GATED, row, strict=True))) for row in rows] == pytest.approx(tail.scores(rows))


def test_pooled_ladders_give_the_tail_of_all_the_functions():
    draw = np.random.default_rng(2)
    samples = [
        np.round(draw.lognormal(mean, 1, (8000, 1)) * draw.lognormal(0, 0.3, (8000, len(GATED)))) for mean in (1, 1.7)
    ]
    baselines = [compose_baseline(ABOUT, gate_sections({"all": Tail.of(sample)})) for sample in samples]
    assert pool_baselines(baselines).data == pool_baselines(baselines[::-1]).data
    rows = [dict(zip(GATED, row, strict=True)) for row in np.concatenate(samples)]
    shares = np.array(list(map(Ladder(pool_baselines(baselines), "all").percent_worse, rows))) / 100
    for width in (0.01, 0.02, 0.05):
        assert (shares < width).mean() == pytest.approx(width, rel=0.1)


def test_it_is_the_same_bytes_each_time_and_holds_only_what_is_needed(project, tmp_path):
    project.git("switch", "-q", "--detach", "HEAD^")
    project.run("baseline")
    assert project.read(BASELINE) == project.git("show", f"main:{BASELINE}") + "\n"
    assert "@" not in project.read(BASELINE)
    document = json.loads(project.read(BASELINE))
    assert [record[1] for record in document["accepted"]] == ["legacy"]
    assert document["rows"] == []


def test_the_report_shows_what_moved_even_if_the_commit_is_gone(project):
    first = project.git("rev-parse", "HEAD^")
    assert project.json("report", "--rev", first)["baseline"] is None
    assert project.json("report")["baseline"] == {"commit": first, "date": "2020-01-02", "better": [], "worse": []}
    document = json.loads(project.read(BASELINE))
    document["about"]["commit"] = "f" * 40
    files = {"app/legacy.py": branchy("legacy", 2), "app/new.py": nested(), BASELINE: json.dumps(document)}
    project.commit(files=files)
    since = project.json("report")["baseline"]
    assert [(each["function"], each["before"], each["after"]) for each in since["better"] + since["worse"]] == [
        ("legacy", f"complexity {LEGACY + 1}, cognitive complexity {LEGACY}", "complexity 3, cognitive complexity 2"),
        ("deep", "simple, or not there", "complexity 9, cognitive complexity 36"),
    ]
    for format_name in ("terminal", "markdown"):
        assert "1 place got worse and 1 better" in project.run("report", "--format", format_name).stdout


def test_the_report_scores_against_the_baseline_with_whole_rows_if_the_model_needs_them(project):
    project.commit(
        files={"quality-gate.toml": '[model.files]\ncopula = "empirical"\nparts = {sloc = 1, functions = 1}'}
    )
    project.run("baseline")
    assert len(json.loads(project.read(BASELINE))["rows"]) == 7
    project.commit(files={"app/huge.py": branchy("huge", 200)})
    assert project.json("report")["files"][0]["quality"] == 0
    project.write({BASELINE: None})
    assert project.json("report")["files"][0]["quality"] > 0


def test_history_from_a_shallow_clone_is_not_used():
    tables = {"sloc": Distribution.of(np.ones(3)), "recent_revisions": Distribution.of(np.ones(3))}
    baseline = compose_baseline(ABOUT | {"history": "shallow"}, {"distributions": table_records("file", tables)})
    assert list(yardsticks_of(baseline)["file"].distributions) == ["sloc"]


def test_pooling(project, tmp_path):
    (tmp_path / "other.json").write_bytes(FORMAT_1)
    run("baseline", "--from", "other.json", project.path / BASELINE, "-o", "pool.json", cwd=tmp_path)
    pool = parse_baseline((tmp_path / "pool.json").read_bytes(), "pool")
    assert (pool.function_count(), pool.about["commit"], pool.records("accepted")) == (242, None, [])
    project.run("baseline", "--from", tmp_path / "pool.json")
    own = parse_baseline(project.read(BASELINE).encode(), "own")
    assert (own.function_count(), len(own.accepted_in("app/legacy.py"))) == (242, 1)
    assert "after --from" in project.run("baseline", "--from", expect=2).stderr
