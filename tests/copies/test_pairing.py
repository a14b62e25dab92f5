from array import array
from collections import Counter, defaultdict
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from quality_gate.copies import pairing


def counted_plainly(sketches):
    holders = defaultdict(list)
    for place, sketch in enumerate(sketches):
        for value in sketch:
            holders[value].append(place)
    shared = Counter(
        (place, other)
        for places in holders.values()
        for at, place in enumerate(places, 1)
        for other in places[at : at + pairing.NEIGHBOURS]
    )
    return [list(pair) for pair, count in shared.items() if count >= pairing.LEAST_SHARED]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.integers(0, 2**11).map(lambda bits: [n for n in range(11) if bits >> n & 1]), max_size=40))
def test_pairs_and_their_order_are_those_of_plain_counting_whatever_the_blocks(sketches):
    with patch.object(pairing, "SKETCHES_AT_ONCE", 7):
        found = pairing.similar_pairs([array("I", sketch).tobytes() for sketch in sketches])
    assert found.tolist() == counted_plainly(sketches)
