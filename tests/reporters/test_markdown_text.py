"""Users' text stays text in Markdown, by what GitHub does to the rendered page."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from quality_gate.reporters.text import markdown_link, markdown_text

PIECES = [*"@#`\\*_[]()<>|&!:%/ a1", "@name", "#12", "GH-3", "https://a.example", "www.a.example", ":tada:"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_it_reads_the_same_and_refers_to_nothing(text):
    tokens = MarkdownIt().parseInline(markdown_text(text))[0].children
    assert "".join(token.content for token in tokens) == text
    assert {token.type for token in tokens} <= {"text", "code_inline"}
    prose = " ".join(token.content for token in tokens if token.type == "text")
    assert not re.search(r"@\w|#\d|\bGH-\d|https://\w|www\.\w|(?<!\w):tada:", prose)


@pytest.mark.parametrize(
    ("text", "written"),
    [("ask @team/core about #12", "ask `@team/core` about `#12`"), ("/merge !3 %4 20%", r"\/merge \!3 \%4 20%")],
)
def test_examples(text, written):
    assert markdown_text(text) == written


def test_a_path_cannot_leave_its_link():
    link = markdown_link("a", "https://a.example/blob/1", "b c/(d)#|\udcff.py", 3, 9)
    assert link == "[a](https://a.example/blob/1/b%20c/%28d%29%23%7C%FF.py#L3-L9)"
