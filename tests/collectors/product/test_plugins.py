"""Collectors from a package that pip has really installed."""

import json
import os
import subprocess
import sys
import zipfile
from importlib.metadata import version

import pytest

from quality_gate.collectors.product import plugins
from quality_gate.collectors.product.builtin import LIZARD, RADON, TREE_SITTER

PLUGIN = """
import os
from quality_gate.catalogue import Metric
from quality_gate.collectors.product.records import Collector

def count(source, measurement):
    measurement.metrics["todos"] = float("nan") if "NAN" in source.text else source.text.count("TODO")
    assert "FAIL" not in source.text

mode = os.environ["MODE"]
assert mode != "crash"
TODOS = Collector((Metric("sloc" if mode == "clash" else "todos", "Notes", "count", "code"),), count)
if mode == "wrong":
    TODOS = count
"""
PROBE = """
import json, sys
from quality_gate.collectors.product import plugins
from quality_gate.collectors.product.measure import measure
from quality_gate.errors import UserError
try:
    listed = [plugins.engine_versions(), list(plugins.known_metrics())]
except UserError as error:
    sys.exit(str(error))
listed.append(sorted({"lizard", "radon", "numpy"} & set(sys.modules)))
results = [measure("a.py", b"# TODO", gated_only=True)]
listed.append("radon" in sys.modules)
results += [measure("a.py", text) for text in (b"# TODO", b"# FAIL", b"# NAN")]
print(json.dumps([*listed, [[result.status, result.metrics.get("todos")] for result in results]]))
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plugin")
    wheel = folder / "todos-1.2-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr("todos.py", PLUGIN)
        for name, text in {
            "METADATA": "Metadata-Version: 2.1\nName: todos\nVersion: 1.2\n",
            "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
            "entry_points.txt": "[quality_gate.collectors]\na-todos = todos:TODOS\n",
            "RECORD": "",
        }.items():
            archive.writestr(f"todos-1.2.dist-info/{name}", text)
    install = ["install", "-q", "--no-index", "--no-deps", "--target", folder / "site", wheel]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    return folder / "site"


def probe(site, mode):
    env = os.environ | {"PYTHONPATH": str(site), "MODE": mode}
    return subprocess.run([sys.executable, "-c", PROBE], env=env, capture_output=True, text=True)


def test_the_built_ins_load_as_plugins():
    assert plugins.collectors() == [TREE_SITTER, LIZARD, RADON]
    assert plugins.engine_versions() == {name: version(name) for name in ("tree-sitter", "lizard", "radon")}


def test_an_outside_collector(site):
    versions, metrics, engines_imported, radon_imported_by_gate, results = json.loads(probe(site, "fine").stdout)
    assert (list(versions), versions["a-todos"]) == (["tree-sitter", "lizard", "radon", "a-todos"], "1.2")
    assert {"todos", "sloc"} <= set(metrics)
    assert (engines_imported, radon_imported_by_gate) == ([], False)
    assert results == [["analysed", None], ["analysed", 1], ["partial", 0], ["partial", None]]


@pytest.mark.parametrize(
    ("mode", "words"), [("crash", "failed to load"), ("wrong", "not a Collector"), ("clash", "already exists")]
)
def test_a_broken_collector_is_the_users_to_mend(site, mode, words):
    message = probe(site, mode).stderr
    assert words in message
    assert "uninstall the package todos" in message
    assert "Traceback" not in message
