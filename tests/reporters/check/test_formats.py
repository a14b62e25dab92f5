import json
import os
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

import jsonschema
import pytest

from quality_gate.reporters import render
from tests.commands.check.samples import BASELINE, LEGACY, nested
from tests.support import branchy

ODD = "app/a b,c%0A<i>|[x]&\u00e9.py"


@pytest.fixture
def result(gate):
    allowed = "# quality-gate: allow a <table> | of \x1b[31m codes\n" + branchy("table", 25)
    return gate({ODD: nested(), "app/legacy.py": branchy("legacy", LEGACY + 1), "app/table.py": allowed})


def text(result, format_name):
    return "".join(render("check", format_name, result))


def test_sarif_is_within_githubs_rules(result):
    (run,) = json.loads(text(result, "sarif"))["runs"]
    rules = run["tool"]["driver"]["rules"]
    assert all(
        0 < len(rule[key]["text"]) <= 1024 for rule in rules for key in ("shortDescription", "fullDescription", "help")
    )
    assert [(each["level"], rules[each["ruleIndex"]]["id"]) for each in run["results"]] == [
        ("error", "new-in-tail"),
        ("warning", "small-step"),
    ]
    first, second = (each["locations"][0]["physicalLocation"] for each in run["results"])
    assert unquote(first["artifactLocation"]["uri"]) == ODD
    assert re.fullmatch(r"[\w/%.]+", first["artifactLocation"]["uri"], re.A)
    assert second["region"]["startLine"] == second["region"]["endLine"] == 2 * LEGACY + 2
    assert len({each["partialFingerprints"]["qualityGateKey/v1"] for each in run["results"]}) == 2


@pytest.mark.skipif("SARIF_SCHEMA" not in os.environ, reason="set SARIF_SCHEMA to OASIS's sarif-schema-2.1.0.json")
def test_sarif_is_valid(result):
    jsonschema.validate(json.loads(text(result, "sarif")), json.loads(Path(os.environ["SARIF_SCHEMA"]).read_bytes()))


def test_gitlab_fingerprints_survive_moved_lines(result, gate):
    first = json.loads(text(result, "gitlab"))[0]
    assert (first["severity"], first["location"]) == ("major", {"path": ODD, "lines": {"begin": 1}})
    moved = json.loads(text(gate({ODD: "\n\n" + nested()}), "gitlab"))[0]
    assert (moved["fingerprint"], moved["location"]["lines"]["begin"]) == (first["fingerprint"], 3)


def test_users_text_stays_text(result):
    result["findings"][1]["path"] = "a\n::error::b\udcff.py"
    annotations = text(result, "github").split("\n")
    assert annotations[0].startswith("::error file=app/a b%2Cc%250A<i>|[x]&\u00e9.py,line=1,title=")
    assert annotations[1].startswith("::warning file=a%0A%3A%3Aerror%3A%3Ab\\udcff.py,")
    suite = ElementTree.fromstring(text(result, "junit").encode())[0]
    assert [(case[0].tag) for case in suite.iter("testcase")] == ["failure", "system-out", "skipped"]
    assert (suite[0].get("classname"), suite.get("tests"), suite.get("failures")) == (ODD, "3", "1")
    rows = [line for line in text(result, "markdown").split("\n") if line.startswith("|")]
    assert [len(re.findall(r"(?<!\\)\|", row)) for row in rows] == [4, 4, 4, 4, 3, 3, 3]
    assert "\\x1b[31m codes" in text(result, "terminal")


def test_a_comment_stays_under_githubs_limit(result):
    result["findings"] *= 2000
    assert len(text(result, "markdown")) < 65_536
    assert "more, which the other formats list" in text(result, "markdown")


def test_one_run_writes_several(project, tmp_path):
    project.stage({"app/new.py": nested()})
    files = [tmp_path / name for name in ("a.sarif", "a.xml", "a.md", "a.json")]
    options = [f"--output={file}" for file in (*files, f"gitlab={tmp_path / 'b.json'}", "-")]
    assert "app/new.py:1: error: deep is new" in project.run("check", "--staged", *options, expect=1).stdout
    assert all("deep is new" in file.read_text() for file in (*files, tmp_path / "b.json"))


def flake8(project, *arguments, stdin=None):
    command = [sys.executable, "-m", "flake8", "--isolated", "--select=QG", *arguments]
    done = subprocess.run(command, cwd=project.path, input=stdin, capture_output=True, text=True)
    assert not done.stderr
    return done.stdout.splitlines()


def test_flake8_shows_the_same_findings(project, gate):
    findings = gate({"app/new.py": nested(), "app/legacy.py": branchy("legacy", LEGACY + 1)})["findings"]
    assert flake8(project, "--jobs=2", "app") == [
        f"app/legacy.py:1:1: QG206 {findings[1]['message']}",
        f"app/new.py:1:1: QG101 {findings[0]['message']} {findings[0]['advice'][0]}",
    ]


def test_flake8_judges_an_unsaved_buffer_and_sees_moves(project):
    project.write({"app/legacy.py": ""})
    buffer = branchy("legacy", LEGACY) + nested()
    (line,) = flake8(project, "--stdin-display-name=app/unsaved.py", "-", stdin=buffer)
    assert "QG101 deep" in line
    project.write({BASELINE: "{"})
    assert "QG001 .quality-gate-baseline.json is damaged" in flake8(project, "app/tidy0.py")[0]
