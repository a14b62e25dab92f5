"""The docs say what the code does: their tables come from it, and their examples run."""

import json
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import jsonschema
import pytest

from docs.generate import RESULTS, pages
from quality_gate.catalogue import DESIGN_METRICS, PACKAGE_METRICS
from quality_gate.collectors.product.plugins import metrics_of
from quality_gate.config import checks
from quality_gate.config.settings import find_config, read_settings
from tests.support import ROOT, branchy

PAGES = {path.name: path for path in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))}
WITH_COMMAND = os.pathsep.join((str(Path(sys.executable).parent), os.environ["PATH"]))


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGES[page].read_text("utf-8"), re.MULTILINE | re.DOTALL)


@pytest.fixture
def grown(repo):
    for number in range(2, 8):
        repo.commit(f"Fix crash {number}", {"app/a.py": branchy("a", number), "b.py": branchy("b")}, days=200)
    repo.git("config", "user.name", "author-a")
    repo.git("config", "user.email", "author-a@example.com")
    return repo


def test_generated_pages_are_current():
    stale = [path.name for path, text in pages() if path.read_text("utf-8") != text]
    assert stale == [], "run: python -m docs.generate"


def test_every_design_metric_has_a_definition():
    text = PAGES["design-metrics.md"].read_text("utf-8")
    assert [metric.name for metric in (*DESIGN_METRICS, *PACKAGE_METRICS) if f"`{metric.name}`" not in text] == []


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https:)([^)#]+)", PAGES[page].read_text("utf-8"))
    assert [target for target in targets if not (PAGES[page].parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES["README.md"].read_text("utf-8")
    assert [name for name in PAGES if f"docs/{name}" not in readme] == ["README.md"]


@pytest.mark.parametrize("page", ["README.md", "getting-started.md", "review.md", "backtest.md"])
def test_commands_run(grown, page):
    script = "".join(blocks(page, "sh"))
    done = subprocess.run(
        ["sh", "-ec", script], cwd=grown.path, env=os.environ | {"PATH": WITH_COMMAND}, capture_output=True
    )
    assert (done.returncode, bool(done.stdout)) == (0, True), done.stderr


def test_the_python_example_runs(grown):
    (example,) = blocks("getting-started.md", "python")
    printed = subprocess.run(
        [sys.executable, "-c", example.replace("10%", "100%")], cwd=grown.path, capture_output=True, check=True
    )
    assert printed.stdout.startswith(b"app/a.py a [")


def test_example_settings_are_valid_and_name_every_key(monkeypatch):
    asked, get = set(), checks.Table.get
    monkeypatch.setattr(checks.Table, "get", lambda table, key, *rest: asked.add(key) or get(table, key, *rest))
    for page in ("config.md", "gate.md", "fixes.md"):
        for example in blocks(page, "toml"):
            assert tomllib.loads(example)
            read_settings(find_config({"quality-gate.toml": example.encode()}.get), metrics_of)
    text = PAGES["config.md"].read_text("utf-8") + PAGES["gate.md"].read_text("utf-8")
    assert len(asked) > 20
    assert [key for key in asked if key not in text] == []


@pytest.mark.parametrize("command", RESULTS)
def test_results_match_their_schemas(grown, command):
    grown.run("baseline")
    grown.commit("Add a tangle", {"c.py": branchy("c", 60), "table.csv": "id,a,b\nx,1,2\ny,2,\nz,3,1\n"})
    arguments = {
        "review": ["--base", "HEAD~2"],
        "check": ["--base", "HEAD~1", "--warn-only"],
        "explain": ["app/a.py:2"],
        "mark": ["app/a.py:2"],
        "backtest": ["--gate", "--review"],
        "score": ["table.csv"],
        "portfolio": [".", "nowhere"],
    }
    result = grown.json(command, *arguments.get(command, ()))
    jsonschema.validate(result, json.loads((ROOT / "docs/schemas" / f"{command}.json").read_bytes()))
    assert result["schema_version"] == 1


def test_shell_completion(tmp_path):
    env = {"_QUALITY_GATE_COMPLETE": "bash_complete", "COMP_WORDS": "quality-gate report --format m", "COMP_CWORD": "3"}
    done = subprocess.run(
        ["quality-gate"], env=os.environ | env | {"PATH": WITH_COMMAND}, capture_output=True, text=True
    )
    assert done.stdout == "plain,markdown\n"
