"""Any export is read, or refused with a message that names the file."""

import csv
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quality_gate.collectors.fixes.messages import Classifier
from quality_gate.collectors.fixes.tracker import read_tracker
from quality_gate.errors import UserError

quickly = settings(derandomize=True, deadline=None, database=None, max_examples=120)

NAMES = st.sampled_from(
    ["number", "key", "id", "url", "labels", "type", "assignee", "created", "fields", "nodes", "issues", "name", "bugs"]
)
DATES = st.from_regex(
    r"(\d{1,4}|mar)[-/. ](\d{1,2}|may)[-/. ]\d{1,4}([ T]\d\d:\d\d( ?pm)?([+-]\d\d)?)?", fullmatch=True
)
TEXTS = (
    st.sampled_from(["12", "PROJ-12", "bug", "/issues/12", "²", "٣", "45000.5", "", "@"]) | DATES | st.text(max_size=8)
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXTS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(NAMES, inner, max_size=3),
    max_leaves=6,
)


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    path, reading = tmp_path_factory.mktemp("exports") / "export", Classifier().read("Fix #12 and PROJ-12")

    def check(data):
        path.write_bytes(data)
        try:
            tracker = read_tracker([path])
        except UserError as error:
            refusal = str(error)
        else:
            link = tracker.judge(reading, "author-a", "author-a@example.com", 2**40)
            assert link is None or link.issue.endswith("12")
            return
        assert str(path) in refusal

    return check


@quickly
@given(st.lists(st.dictionaries(NAMES, VALUES, max_size=4).map(lambda issue: {"number": 12} | issue), max_size=3))
def test_json(check, issues):
    check(json.dumps(issues).encode())


@quickly
@given(
    st.lists(st.lists(TEXTS, max_size=5), max_size=3),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.binary(max_size=3),
)
def test_tables(check, rows, delimiter, encoding, tail):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(
        [["Issue key", "Created", "Labels"], *(["12", *row] for row in rows)]
    )
    check(text.getvalue().encode(encoding, "replace") + tail)
