import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pathspec import GitIgnoreSpec

from quality_gate.config.path_patterns import matcher_of


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(
    st.lists(st.text("ab*?/! #[]\\", max_size=5), max_size=3),
    st.from_regex(r"[ab! ]{1,2}(/[ab]{1,2}){0,2}", fullmatch=True),
)
def test_it_matches_and_refuses_as_pathspec_does(patterns, path):
    try:
        expected = GitIgnoreSpec.from_lines(patterns).match_file(path)
    except ValueError, re.error:
        with pytest.raises((ValueError, re.error)):
            matcher_of(patterns)
    else:
        assert matcher_of(patterns)(path) == expected
