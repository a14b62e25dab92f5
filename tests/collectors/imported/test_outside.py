import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quality_gate.collectors.imported.coverage_formats import read_coverage
from quality_gate.collectors.imported.foreign_paths import candidates_of, match_paths
from quality_gate.collectors.imported.outside import Codebase, read_outside_metrics
from quality_gate.collectors.product.measure import measure
from quality_gate.errors import UserError

PATHS = ["util.py", "src/app/main.py", "src/app/util.py", "src/app/core/io.py", "lib/core/io.py", "lib/only.py"]
COBERTURA = """<?xml version="1.0" ?>
<!DOCTYPE coverage SYSTEM "coverage-04.dtd">
<coverage><sources><source>C:\\ci\\work\\src\\app</source></sources><packages><package><classes>
<class filename="util.py"><methods><method><lines><line number="1" hits="0"/></lines></method></methods>
  <lines><line number="1" hits="0"/><line number="2" hits="0"/><line number="3" hits="0"/></lines></class>
<class filename="util.py"><lines><line number="3" hits="2"/><line number="4" hits="0"/></lines></class>
<class filename="core\\io.py"><lines><line number="1" hits="0"/></lines></class>
<class filename="main.py"><lines/></class>
<class filename="gone.py"><lines><line number="1" hits="1"/></lines></class>
</classes></package></packages></coverage>"""
LCOV = (
    "\ufeffTN:one\r\nSF:/ci/src/app/util.py\r\nDA:1,0\r\nDA:2,0\r\nDA:3,5,abc\r\nend_of_record\r\n"
    "SF:/ci/src/app/util.py\nDA:3,0\nDA:4,0\nend_of_record\n"
    "SF:/ci/src/app/core/io.py\nDA:1,0\nend_of_record\nSF:gone.py\nDA:1,1\nend_of_record\n"
)


@pytest.fixture
def read(tmp_path):
    def from_text(text, *low_is_bad):
        (tmp_path / "metrics").write_bytes(text.encode())
        measured = dict.fromkeys(PATHS, measure("a.py", b"a = 1\nb = 2\nc = 3\nd = 4\n"))
        return read_outside_metrics([tmp_path / "metrics"], Codebase(None, PATHS, measured), low_is_bad)

    return from_text


@pytest.mark.parametrize(
    "text",
    [
        COBERTURA,
        LCOV,
        "File;Line Coverage\n./src/app/util.py;25%\nsrc\\app\\core\\io.py;0%\ngone.py;1%\nlib/only.py;\nTOTAL;9%\n",
        "owner,path,coverage\nx,src/app/util.py,0.25\ny,src/app/core/io.py,0\nz,gone.py,1\n",
    ],
    ids=["cobertura", "lcov", "percent", "fractions"],
)
def test_coverage_in_each_format(read, text):
    outside = read(text)
    assert [(each.name, each.bad, each.characteristic) for each in outside.metrics.values()] == [
        ("coverage", "low", "outside")
    ]
    assert outside.values == {"src/app/util.py": {"coverage": 25}, "src/app/core/io.py": {"coverage": 0}}
    assert [notice.partition("matches: ")[2] for notice in outside.notices] == ["gone.py."]


def test_coverage_as_istanbul_and_cobertura_name_it(read):
    outside = read("File,% Stmts,% Branch,% Lines,branch-rate,lines\nutil.py,1,1,1,1,1\n")
    assert {each.name: each.bad for each in outside.metrics.values()} == {
        **dict.fromkeys(("stmts_coverage", "branch_coverage", "coverage", "branch_rate"), "low"),
        "lines": "high",
    }
    assert outside.values["util.py"]["coverage"] == 1


def test_columns_get_safe_names_of_their_own(read):
    header = "path,SLOC,Review {score}!,2nd,review.score,Branch coverage,uncovered"
    outside = read(f"{header}\nutil.py,1,2,3,4,5%,6\n", "Review {score}!")
    values = outside.values["util.py"]
    assert [(each.name, each.bad, each.phrase.format(**values)) for each in outside.metrics.values()] == [
        ("outside_sloc", "high", "sloc 1.0"),
        ("review_score", "low", "review score 2.0"),
        ("metric_2nd", "high", "metric 2nd 3.0"),
        ("outside_review_score", "low", "review score 4.0"),
        ("branch_coverage", "low", "branch coverage 5.0%"),
        ("uncovered", "high", "uncovered 6.0"),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("path,x\nother/thing.py,1\n", "no value for any file.*'other/thing.py'"),
        ("x,y\n1,2\n", "needs a column named path"),
        ("path,x\nutil.py,1\n./util.py,2\n", "different rows for util.py"),
        ("path,coverage\nutil.py,120\n", "120 is no percentage"),
        (COBERTURA[:-30], "not valid coverage in XML"),
        (COBERTURA.replace('hits="2"', ""), "not valid coverage in XML"),
        ('<report name="jacoco"><class name="A"/></report>', "lists no file's lines"),
        ("SF:util.py\nDA:1,1\n", "ends in the middle"),
        ("SF:util.py\nDA:1\nend_of_record\n", "line 2 lacks a number"),
        ("SQLite format 3\0", "run `coverage xml`"),
        ("mode: set\nutil.go:1.1,2\n", "line 2 is no block"),
        ('{"total": {"lines": {"pct": 1}}}', "lists no file's lines"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_used_names_its_cause(read, text, message):
    with pytest.raises(UserError, match=message):
        read(text)


@pytest.mark.parametrize(
    "expected",
    [
        {"core/io.py": None},
        {"core/io.py": "src/app/core/io.py", "main.py": "src/app/main.py"},
        {"core/io.py": None, "main.py": "src/app/main.py", "only.py": "lib/only.py"},
        {"/ci/util.py": "util.py"},
        {"file:///my%20ci/lib/only.py": "lib/only.py"},
        {"../lib/only.py": "lib/only.py"},
        {"/ci/lib/only.py": "lib/only.py", "/ci/tests/util.py": None, "/ci/tests/app/main.py": None},
        {"/ci/lib/only.py": "lib/only.py", "/ci/lib/core/io.py": "lib/core/io.py", "/usr/lib/util.py": None},
        {"lib/only.py": "lib/only.py", "util.py": "util.py", "main.py": None, "tests/util.py": None},
        {"/env/site/app/main.py": "src/app/main.py", "/env/site/app/core/io.py": "src/app/core/io.py"},
        {"/elsewhere/main.py": None},
        {"/app/main.py": "src/app/main.py", "/app/util.py": "src/app/util.py"},
        dict.fromkeys(f"/other/{name}.py" for name in ("main", "util", "parser", "types", "core")),
    ],
)
def test_paths_are_matched_only_on_evidence(expected):
    matched = match_paths(expected, PATHS)
    assert {path: matched.get(path) for path in expected} == expected


def test_a_path_that_fits_two_source_folders_is_not_guessed():
    assert candidates_of(["core/io.py", "main.py", "only.py"], PATHS, ["/ci/src/app", "/ci/lib"]) == {
        "core/io.py": {"src/app/core/io.py", "lib/core/io.py"},
        "main.py": {"src/app/main.py"},
        "only.py": {"lib/only.py"},
    }


@pytest.mark.parametrize("seed", range(30))
def test_any_checkout_maps_back_even_with_files_that_we_do_not_rank(seed):
    chance = random.Random(seed)
    every = sorted(
        {"/".join([*chance.choices("abc", k=chance.randint(0, 3)), f"{chance.choice('xyz')}.py"]) for _ in range(60)}
    )
    ranked = [path for path in every if chance.random() < 0.8]
    root = chance.choice(["", "./", "/ci/", "/home/a/b/", "D:\\a\\"])
    assert match_paths([root + path for path in every], ranked) == {root + path: path for path in ranked}


SAMPLES = [
    COBERTURA,
    LCOV,
    "mode: set\nm/a.go:3.19,4.11 1 1\n",
    '{"a.js": {"statementMap": {"0": {"start": {"line": 2}}}, "s": {"0": 1}, "fnMap": {}}}',
    '{"meta": {"timestamp": "2020-01-02T03:04:05"}, "files": {"a.py": {"executed_lines": [1], "missing_lines": [2]}}}',
    '<report><package name="a"><sourcefile name="A.java"><line nr="1" ci="2"/></sourcefile></package></report>',
]


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.sampled_from(SAMPLES), st.data())
def test_a_damaged_report_is_read_or_refused(sample, data):
    cut = data.draw(st.integers(0, len(sample)))
    junk = data.draw(st.sampled_from(["", "null", "[]", "-1", "1e999", '"', "\0", "\n", "<a>", "\xb2"]))
    damaged = sample[:cut] + junk + sample[cut + data.draw(st.integers(0, 6)) :]
    try:
        report = read_coverage(damaged.encode(), "report")
    except UserError as error:
        assert str(error).startswith("report is ")
    else:
        assert report is None or all(type(line) is int for record in report.records for line in record.lines)
