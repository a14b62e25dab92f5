import random

from quality_gate.collectors.history.patches.edits import pack_edits, unpack_edits


def edits_of(old, new, start=0):
    texts = ("".join(f"\n{sign}{line}" for line in lines).encode() for sign, lines in (("-", old), ("+", new)))
    return unpack_edits(pack_edits([(start, len(old), start, len(new), *texts)]))


def test_white_space_alone_is_no_edit():
    assert edits_of(["a = 1", "\tb()\r"], ["a=1", "    b( )"]) == []


def test_wrapping_a_block_edits_only_the_new_lines():
    assert edits_of(["a();", "b();"], ["if (x) {", "  a();", "  b();", "}"], 10) == [(10, 0, 10, 1), (12, 0, 13, 1)]


def test_a_rewrite_stays_one_edit():
    assert edits_of(["a", "b"], ["c"], 3) == [(3, 2, 3, 1)]


def test_edits_turn_the_old_lines_into_the_new():
    rng = random.Random(1)
    for _ in range(500):
        old, new = ([" " * rng.randrange(3) + rng.choice("abcdefg}") for _ in range(rng.randrange(12))] for _ in "on")
        lines = list(old)
        for start, count, new_start, new_count in reversed(edits_of(old, new)):
            lines[start : start + count] = new[new_start : new_start + new_count]
        assert [line.strip() for line in lines] == [line.strip() for line in new]
