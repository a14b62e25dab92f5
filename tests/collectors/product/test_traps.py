"""Inputs on which plain radon or lizard is slow, fails, or gives numbers that mean nothing."""

import pytest

from quality_gate.collectors.product.measure import measure
from tests.collectors.product.helpers import measured, places, values


def test_a_long_literal_is_counted_in_one_pass():
    result = measured("py", "TABLE = [\n" + "    (1, 'a'),\n" * 5_000 + "]\n")
    assert (result.metrics["sloc"], "maintainability_index" in result.metrics) == (5_002, True)


def test_only_line_ends_end_a_line():
    result = measured("py", "x = 'a\u2028b'  # c\fd\ndef f():\n    pass\n")
    assert (places(result), result.metrics["sloc"]) == ({"f": (2, 3)}, 3)
    assert "maintainability_index" in result.metrics


@pytest.mark.parametrize("extension", ["sql", "feature", "gradle", "sh"])
def test_no_unknown_extension_is_read_as_c(extension):
    assert measure(f"a.{extension}", b"int f() { if (a) { g(); } }\n").reason == "unsupported language"


@pytest.mark.parametrize(
    ("extension", "text"), [("cts", "function f(a: number) { if (a) g(); }\n"), ("pyi", "def f(a):\n    if a: g()\n")]
)
def test_extensions_that_lizard_lacks(extension, text):
    assert values(measured(extension, text)) == {"f": 2}
