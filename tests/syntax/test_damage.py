"""Broken or deep source gives a consistent model, or a refusal."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quality_gate.syntax.metrics import metrics_of
from quality_gate.syntax.parsing import parse_file
from quality_gate.syntax.reading.cycles import cycles_in
from quality_gate.syntax.same_shape import fingerprint_of, shape_of
from tests.collectors.product.helpers import SAMPLES, measured
from tests.syntax.test_functions import MEMBERS, NEW_AND_OLD
from tests.syntax.test_metrics import CATCHES, CHAINS, FUNCTION, TWO_ARMS_A_GUARD_AND_A_DEFAULT

SOURCES = [
    *((extension, text) for extension, (_, text) in SAMPLES.items()),
    *((extension, text) for extension, text, _ in MEMBERS),
    *((extension, FUNCTION[extension] % body) for extension, body in CATCHES + CHAINS + TWO_ARMS_A_GUARD_AND_A_DEFAULT),
    *NEW_AND_OLD,
]
SPLINTERS = [
    *"{}()[]<>'\"`\\#/*\n\t:;=?$@é\0",
    "=>",
    "&&",
    " else ",
    "\n#if 0\n",
    "\n#else\n",
    "def ",
    "class ",
    "f(",
    "",
]
edits = st.lists(
    st.tuples(st.integers(0, 400), st.sampled_from([0, 1, 5, 999]), st.sampled_from(SPLINTERS)), max_size=6
)


@settings(derandomize=True, database=None, deadline=None, max_examples=600)
@given(st.sampled_from(SOURCES), edits)
def test_the_model_of_damaged_source_is_consistent(source, edits):
    extension, text = source
    for place, length, splinter in edits:
        place %= len(text) + 1
        text = text[:place] + splinter + text[place + length :]
    parsed = parse_file(f"a.{extension}", text.encode())
    if parsed is None:
        assert extension == "py" and "\0" in text
        return
    assert len(parsed.code) == len(parsed.data)
    assert len({function.name for function in parsed.functions}) == len(parsed.functions)
    for function in parsed.functions:
        assert 1 <= function.first_line <= function.last_line <= len(parsed.code_lines)
        assert function in function.parent.nested
    for function in (parsed.outside, *parsed.functions):
        assert min(metrics_of(parsed, function).values()) >= 0
        assert max(fingerprint_of(parsed, function), shape_of(parsed, function)) < 2**63


@settings(derandomize=True, database=None)
@given(st.dictionaries(st.integers(0, 6), st.sets(st.integers(0, 6), max_size=3)))
def test_cycles_are_the_nodes_that_lead_to_one_another(graph):
    reach = {node: set(graph.get(node, ())) for node in range(7)}
    for _ in reach:
        reach = {node: near.union(*(reach[other] for other in near)) for node, near in reach.items()}
    expected = {frozenset(other for other in near if node in reach[other]) for node, near in reach.items()}
    assert set(map(frozenset, cycles_in(graph))) == expected - {frozenset()}


@pytest.mark.parametrize(
    ("extension", "text"),
    [
        ("cs", "f(a<b,\n" * 50_000),
        ("c", "#if A\n" * 50_000),
        ("c", "void f() {" + "if (a)\n" * 500 + "g(); }"),
        ("rb", "class A\n" * 500 + "end\n" * 500),
        ("js", "x = " + "a ||\n" * 20_000 + "b"),
        ("dart", "void f() {\n" * 500 + "}\n" * 500),
    ],
    ids=range(6),
)
def test_what_is_nested_too_deeply_is_refused(extension, text):
    result = measured(extension, text)
    assert (result.status, result.left_out, "nested too deeply" in result.reason) == ("skipped", False, True)


def test_the_conditions_of_early_swift_are_read():
    text = "func f() {\n  if let\n    a = g(),\n    b = h(a)\n    where b > 0\n  {\n    use(b)\n  }\n}\nfunc k() {}\n"
    result = measured("swift", text)
    assert (result.status, [function.name for function in result.functions]) == ("analysed", ["f", "k"])
