"""Whatever a patch holds, reading it raises nothing, and what is found lies within it."""

import difflib

from hypothesis import given, settings
from hypothesis import strategies as st

from quality_gate.collectors.history.commits.records import changes_of
from quality_gate.collectors.history.patches.edits import unpack_edits
from quality_gate.git.diffs import FileDiff, parse_diffs
from quality_gate.git.patches import parse_hunks

quickly = settings(derandomize=True, deadline=None, database=None, max_examples=150)

A, B, C = (letter * 40 for letter in "abc")
PLAIN = (
    f":100644 100644 {A} {B} M\0a.py\0\0diff --git a/a.py b/a.py\nindex {A}..{B} 100644\n--- a/a.py\n+++ b/a.py\n"
    "@@ -1,3 +0,0 @@\n-def one(x):\n-    call(x)\n-    return x + 1\n"
    "@@ -9 +6,3 @@\n-y = 1\n+def one(x):\n+    call(x)\n+    return x + 1\n\\ No newline at end of file\n"
).encode()
MERGE = (
    f"::100644 100644 100644 {A} {B} {C} MM\0a.py\0a.py\0a.py\0\0diff --combined a.py\nindex {A},{B}..{C}\n"
    "--- a/a.py\n+++ b/a.py\n@@@ -1,2 -1,2 +1,3 @@@\n  same\n- ours\n -theirs\n++both\n+ other\n"
).encode()
SCRAPS = st.sampled_from(
    [b"", b"\0", b"\n", b"\n+", b"\n-", b"\n@@ -1 +1 @@", b"7", b",0", b":", b" ", b"\xff", b'"""']
)
LINES = st.sampled_from(
    [
        *("def one(x):", "def two(y):", "class Both:", "    call(x)", "    other(y)", "    return x + 1", "  call(x)"),
        *("", "}", "-- x", "++ y", "@@ -1 +1 @@", '"""', "/* open", "# note", "a\rb", "\f"),
    ]
)


@quickly
@given(st.sampled_from([PLAIN, MERGE]), st.lists(st.tuples(st.integers(0, 500), st.integers(0, 6), SCRAPS), max_size=4))
def test_damaged_output_of_git(output, damage):
    for place, length, scrap in damage:
        start = len(output) - 1 - place % len(output)
        output = output[:start] + scrap + output[start + length :]
    diffs = parse_diffs(output)
    assert len(changes_of(diffs, merge=output.startswith(b"::"))) == len(diffs)


def diff_of(path, old, new):
    patch = "\n".join(difflib.unified_diff(old, new, n=0, lineterm=""))
    return FileDiff(path, B, path, A, parse_hunks(patch.encode()))


def bare(lines):
    return ["".join(line.split()) for line in lines]


@quickly
@given(st.lists(st.lists(LINES, max_size=12), min_size=5, max_size=5), st.sampled_from(["py", "java"]))
def test_edits_rebuild_the_file_and_moves_hold_the_same_lines(parts, extension):
    first, moved, second, third, fresh = parts
    old = {f"a.{extension}": first + moved + second, f"b.{extension}": third}
    new = {f"a.{extension}": second + first, f"b.{extension}": fresh + moved + third}
    for change in changes_of([diff_of(path, old[path], new[path]) for path in old], merge=False):
        lines, after = bare(old[change.path]), bare(new[change.path])
        for old_start, old_count, start, count in reversed(unpack_edits(change.edits)):
            lines[old_start : old_start + old_count] = after[start : start + count]
        assert lines == after
        taken = 0
        for source, _, old_start, old_count, start, count, edited in change.moves[0] if change.moves else ():
            assert taken <= start <= start + count <= len(after)
            assert 0 <= old_start <= old_start + old_count <= len(old[source])
            taken = start + count
            if not edited and count > 3:
                assert set(bare(old[source][old_start : old_start + old_count])) & set(after[start : start + count])
