import json

import pytest

from quality_gate import api
from tests.support import START, branchy

TWINS = f"{branchy('tested')}\n\n{branchy('untested')}"
RAN = dict.fromkeys([*range(1, 9), 11], 1) | dict.fromkeys(range(12, 19), 0)
SCRIPT = "function tested(x) {\n  return x\n}\n\nfunction untested(x) {\n  return -x\n}\n"
JAVA = "class A {\n  int tested() {\n    return 1;\n  }\n  int untested() {\n    return 2;\n  }\n}\n"
GO = "package a\n\nfunc tested() int {\n\treturn 1\n}\n\nfunc untested() int {\n\t// Why.\n\treturn 2\n}\n"


def lcov(path, lines=RAN):
    return f"TN:\nSF:{path}\n" + "".join(f"DA:{line},{hits}\n" for line, hits in lines.items()) + "end_of_record\n"


def cobertura(sources, *files, stamp=START * 2):
    classes = "".join(
        f'<class filename="{path}"><lines>'
        + "".join(f'<line number="{line}" hits="{hits}"/>' for line, hits in lines.items())
        + "</lines></class>"
        for path, lines in files
    )
    listed = "".join(f"<source>{source}</source>" for source in sources)
    return f'<coverage timestamp="{stamp}000"><sources>{listed}</sources><classes>{classes}</classes></coverage>'


def report_with(repo, reports):
    repo.write(reports)
    return api.report(repo.path, budget="100%", metrics=[repo.path / name for name in reports])


def by_function(report):
    return {
        (file["path"], function["name"].rpartition(".")[2]): function["metrics"].get("coverage")
        for file in report["files"]
        for function in file["functions"]
    }


STATEMENTS = {str(key): {"start": {"line": line}} for key, line in enumerate((2, 6))}
FORMATS = {
    "lcov": ("src/a.py", TWINS, lcov("/ci/src/a.py")),
    "cobertura": ("src/a.py", TWINS, cobertura(["/ci/src"], ("a.py", RAN))),
    "coverage.py": (
        "src/a.py",
        TWINS,
        json.dumps({"meta": {}, "files": {"src\\a.py": {"executed_lines": [1, 2, 11], "missing_lines": [12, 13]}}}),
    ),
    "istanbul": ("a.js", SCRIPT, json.dumps({"/ci/a.js": {"statementMap": STATEMENTS, "s": {"0": 3, "1": 0}}})),
    "v8": ("a.js", SCRIPT, lcov("a.js", {1: 1, 2: 1, 3: 1, 4: 1, 5: 0, 6: 0, 7: 0})),
    "clover": (
        "a.js",
        SCRIPT,
        '<coverage><file name="a.js" path="/ci/a.js"><line num="2" count="1"/>'
        '<line num="6" count="0"/></file></coverage>',
    ),
    "jacoco": (
        "core/src/main/java/org/a/A.java",
        JAVA,
        '<!DOCTYPE report PUBLIC "-//JACOCO//DTD Report 1.1//EN" "report.dtd"><report><package name="org/a">'
        '<class name="org/a/A" sourcefilename="A.java"/><sourcefile name="A.java"><line nr="1" mi="0" ci="3"/>'
        '<line nr="3" mi="0" ci="2"/><line nr="6" mi="2" ci="0"/></sourcefile></package></report>',
    ),
    "go": ("a/a.go", GO, "mode: set\nexample.com/m/v2/a/a.go:3.19,5.2 1 1\nexample.com/m/v2/a/a.go:7.21,10.2 1 0\n"),
}


@pytest.mark.parametrize("name", FORMATS)
def test_each_format_reaches_the_functions(repo, name):
    path, source, coverage = FORMATS[name]
    repo.commit(files={path: source})
    report = report_with(repo, {"coverage": coverage})
    assert by_function(report) == {(path, "tested"): 100, (path, "untested"): 0}
    assert not [notice for notice in report["notices"] if "coverage" in notice]


def test_of_two_alike_the_untested_comes_first_and_says_so(repo):
    repo.commit(files={"a.py": TWINS})
    first, second = report_with(repo, {"lcov.info": lcov("a.py")})["inspection"]
    assert (first["function"], first["coverage"], second["coverage"]) == ("untested", 0, 100)
    assert "no test runs it" in first["reasons"]
    explained = api.explain(repo.path / "a.py:12", metrics=repo.path / "lcov.info")
    assert [factor["value"] for factor in explained["mendable"] if factor["metric"] == "coverage"] == [0]


def test_reports_add_up(repo):
    repo.commit(files={"a.py": TWINS, "b.py": TWINS})
    repo.write({"unit": lcov("a.py") + lcov("b.py"), "e2e": lcov("a.py", dict.fromkeys(RAN, 1))})
    found = by_function(repo.json("report", "--metrics", "e2e", "--metrics", "unit"))
    assert (found["a.py", "untested"], found["b.py", "untested"]) == (100, 0)


def test_namesakes_are_told_apart_by_where_the_report_lies(repo):
    repo.commit(files=dict.fromkeys(("utils.py", "a/utils.py", "b/utils.py"), TWINS))
    reports = {"a/coverage/lcov.info": lcov("utils.py"), "b/lcov.info": lcov("utils.py", dict.fromkeys(RAN, 1))}
    found = by_function(report_with(repo, reports))
    assert [found[path, "untested"] for path in ("utils.py", "a/utils.py", "b/utils.py")] == [None, 0, 100]


def test_namesakes_in_one_report_are_told_apart_by_their_lines(repo):
    repo.commit(files={"a/utils.py": TWINS, "b/utils.py": branchy("untested", 1)})
    both = cobertura(["/ci/a", "/ci/b"], ("utils.py", RAN), ("utils.py", {1: 1, 2: 1, 3: 0, 4: 0}))
    found = by_function(report_with(repo, {"coverage.xml": both}))
    assert (found["a/utils.py", "untested"], round(found["b/utils.py", "untested"])) == (0, 33)


def test_coverage_of_another_version_says_nothing_of_functions(repo):
    repo.commit(files={"a.py": f"import os\n\n\n{TWINS}"})
    report = report_with(repo, {"lcov.info": lcov("a.py")})
    assert set(by_function(report).values()) == {None}
    assert any("from another commit" in notice for notice in report["notices"])


def test_an_old_report_and_one_that_matches_little_say_so(repo):
    repo.commit(files=dict.fromkeys(("a.py", "b.py", "c.py"), TWINS), days=9)
    notices = " ".join(report_with(repo, {"c.xml": cobertura([], ("a.py", RAN), stamp=START)})["notices"])
    assert "a.py changed since" in notices
    assert "matches few files, 1 of 3" in notices
