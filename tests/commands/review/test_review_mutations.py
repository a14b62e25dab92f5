"""In every language, a changed token, or a line moved across a block's edge, is a stop at that line."""

import random
import re

from tests.collectors.product.helpers import SAMPLES, WITHOUT_GRAMMAR
from tests.commands.review.test_review_safety import review_of

MUTANTS_A_LANGUAGE = 8
TOKEN = re.compile(r"\w+|&&|[^\w\s]")
TEXTS = {extension: text for extension, (_, text) in SAMPLES.items()} | WITHOUT_GRAMMAR


def with_a_token_changed(text, chance):
    token = chance.choice(list(TOKEN.finditer(text)))
    other = token[0] + "1" if token[0][0].isalnum() else chance.choice([each for each in "|+[!" if each != token[0]])
    return text[: token.start()] + other + text[token.end() :], text.count("\n", 0, token.start()) + 1


def with_the_call_moved_out(extension, text):
    """Before, it is the second of two calls in the innermost block. After, it follows that block."""
    lines = text.split("\n")
    at = next(number for number, line in enumerate(lines) if "go(" in line)
    call, head = lines[at].replace("go", "stop"), lines[: at + 1]
    after = [call[2:], *lines[at + 1 :]] if extension == "py" else [lines[at + 1], call, *lines[at + 2 :]]
    return "\n".join([*head, call, *lines[at + 1 :]]), "\n".join(head + after)


def lines_told(review):
    told = {}
    for place in (place for stop in review["inspection"] for place in (stop, *stop["also"])):
        told.setdefault(place["path"], set()).update(n for a, b in place["lines"] for n in range(a, b + 1))
    for move in review["moves"]:
        told.setdefault(move["to"]["path"], set()).add(move["to"]["line"])
    return told


def test_a_changed_token(repo):
    chance = random.Random(0)
    before = {f"m{n}.{extension}": text for extension, text in TEXTS.items() for n in range(MUTANTS_A_LANGUAGE)}
    mutants = {path: with_a_token_changed(text, chance) for path, text in before.items()}
    review = review_of(repo, before, {path: text for path, (text, _) in mutants.items()})
    told = lines_told(review)
    assert review["skim"] == []
    assert {path: mutant for path, mutant in mutants.items() if mutant[1] not in told.get(path, ())} == {}


def test_a_line_moved_across_the_edge_of_a_block(repo):
    sides = {f"m.{extension}": with_the_call_moved_out(extension, TEXTS[extension]) for extension in SAMPLES}
    review = review_of(repo, *({path: both[side] for path, both in sides.items()} for side in (0, 1)))
    assert (review["skim"], lines_told(review).keys()) == ([], sides.keys())
    assert all(stop["kind"] == "edited" for stop in review["inspection"])
