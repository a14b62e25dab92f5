"""Decides from a title and a body whether a commit mends a fault."""

import re
from typing import NamedTuple

from quality_gate.collectors.fixes import fix_words as vocabulary
from quality_gate.collectors.fixes import references
from quality_gate.collectors.fixes.fix_words import FAULT_PHRASES, FAULTS, FIXES, HINTS

# The points that hints and a body must add up to, by what the title sets out to do.
OPEN, UPKEEP, OTHER_AIM = 4, 6, 8
WORDS_PER_EXTRA_POINT = 100

_KEPT = "abcdefghijklmnopqrstuvwxyz0123456789_.#"
_WORD_BYTES = bytes(code if chr(code) in _KEPT else 32 for code in range(256))
_STRONG = FIXES | FAULTS
_OTHER_AIMS = vocabulary.FEATURES | vocabulary.REFACTORINGS | vocabulary.REFACTORING_VERBS
_PHRASE_KEYS = frozenset(FAULT_PHRASES)
_KNOWN = _STRONG | HINTS | _PHRASE_KEYS | vocabulary.COSMETIC | vocabulary.REFACTORINGS | vocabulary.LAYOUT
_KNOWN |= vocabulary.CIRCUMSTANCES | vocabulary.BEHAVIOUR | references.TRIGGERS
_PHRASES = {key: re.compile(rf" ({phrase}) ") for key, phrase in FAULT_PHRASES.items()}
_HARMLESS = re.compile(rf" (?:{vocabulary.HARMLESS})(?= )")
_FIX = r"(?:fix(?:e[sd]|ing|ups?)?|correct(?:ed|s|ions?)?)"
_LINKING = r"(?:in|on|of|for|from|with|to|and|about|at|after|when|under|by|that)"
_COSMETIC_FIX = re.compile(
    rf" (?:{_FIX}|wrong|incorrect|broken|missing) (?:(?!{_LINKING} )\S+ ){{0,3}}{vocabulary.COSMETIC_OBJECTS}"
    rf" (?:$|#|{_LINKING} |(?:issue|error|problem|violation)s? )| {vocabulary.COSMETIC_OBJECTS} {_FIX} $"
    rf"| (?:comment|style|whitespace|formatting|warning) fixes "
)
_MENDING_START = re.compile(
    r"(?:correct|prevent(?:s|ed)?|guard|protect|handle|catch|plug|preserve|respect|honou?r|ensure|undo|back ?out"
    r"|solved?|resolved? (?:an? )?(?:issue|problem)s?|add(?:ed|s)? (?:a |the |some )?missing|missing|missed"
    r"|dont (?:fail|throw|raise|panic)) "
)
_SIDE_CLAUSE = re.compile(r" (?:when|where|if|as|since|which|that|because|so|to) ")
_CLAUSE_END = re.compile(r"[,;+&] | and |\. ")
_CLOSES = re.compile(r" fix(?:e[sd])? (?:#|https? |gh |issue #?\d)")
_SAYS_FIX = re.compile(r" (?:(?:this|patch|commit|change|which|that|it|to) fix(?:es)?|fix (?:this|it|that|by)) ")
_SERIOUS = FAULTS - vocabulary.word_set(
    """broken incorrect incorrectly wrong wrongly mistake correctly properly corrected corrects correcting correction
    forgot forgotten erroneous bogus spurious accidentally repair thinko improper bug bugs workaround"""
)


class Words(NamedTuple):
    """`plain` has one space around each word. Names such as errors.py and fix_url stay whole."""

    plain: str
    known: frozenset[str]
    length: int


NO_WORDS = Words(" ", frozenset(), 0)


def words_of(lower: str) -> Words:
    spaced = (lower + " ").encode("ascii", "ignore").translate(_WORD_BYTES, b"'").decode()
    if " not " in spaced:
        spaced = spaced.replace("does not ", "doesnt ").replace("do not ", "dont ").replace("did not ", "didnt ")
    words = spaced.replace(". ", " ").replace("#", " #").split()
    return Words(f" {' '.join(words)} ", _KNOWN.intersection(words), len(words))


def _meant(words: Words) -> frozenset[str]:
    """The known words and phrases, less those that are negated or mean something else."""
    known = words.known
    if not _STRONG.isdisjoint(known) or "error" in known:
        plain, harmless = _HARMLESS.subn("", words.plain)
        if harmless:
            known = known.intersection(plain.split())
    found = [_PHRASES[key].search(words.plain) for key in _PHRASE_KEYS & known]
    return known.union(phrase[1] for phrase in found if phrase) if found else known


def _faults(meant: frozenset[str]) -> frozenset[str]:
    return FAULTS & meant | (meant - _KNOWN)


def is_cosmetic(lower: str, title: Words) -> bool:
    """The title is about spelling, docs, style or warnings, and no clause of it fixes anything else."""
    if not _is_cosmetic_clause(title):
        return False
    clauses = map(words_of, _CLAUSE_END.split(lower))
    return all(FIXES.isdisjoint(clause.known) or clause.length < 2 or _is_cosmetic_clause(clause) for clause in clauses)


def _is_cosmetic_clause(title: Words) -> bool:
    known = title.known
    if vocabulary.COSMETIC.isdisjoint(known) and (
        (_STRONG.isdisjoint(known) and known.isdisjoint(("correct", "missing")))
        or not _COSMETIC_FIX.search(title.plain)
    ):
        return False
    meant = _meant(title)
    return _SERIOUS.isdisjoint(meant) and vocabulary.BEHAVIOUR.isdisjoint(meant) and meant <= _KNOWN


def aim_of(kind: str, subject: str) -> int:
    verb = subject.partition(" ")[0]
    if kind in vocabulary.CONVENTIONAL_CHORES or (verb in _OTHER_AIMS and not _MENDING_START.match(subject)):
        return OTHER_AIM
    return UPKEEP if verb in vocabulary.UPKEEP else OPEN


def title_reason(title: Words, subject: str, aim: int) -> str:
    """`subject` is the plain title after its area."""
    other_aim = aim == OTHER_AIM
    if not other_aim and (start := _MENDING_START.match(subject)):
        return f"starts with '{start[0].strip()}'"
    if not title.known:
        return ""
    meant = _meant(title)
    if (said := FIXES & meant) and not (other_aim and _CLOSES.search(title.plain)):
        return f"says '{min(said)}'"
    faults = _title_faults(meant, subject, aim)
    return f"says '{min(faults)}'" if faults else ""


def _title_faults(meant: frozenset[str], subject: str, aim: int) -> frozenset[str]:
    faults = _faults(meant)
    if aim == OTHER_AIM:
        return faults & _SERIOUS
    if faults or aim != OPEN or vocabulary.SYMPTOMS.isdisjoint(meant):
        return faults
    # "Export fails on Windows" is a complaint. "Fail early" and "Retry if it fails" are not.
    main_clause = _SIDE_CLAUSE.split(subject, maxsplit=1)[0]
    return vocabulary.SYMPTOMS.intersection(main_clause.split()[1:]) & meant


def body_reason(title: Words, body: Words, aim: int) -> str:
    """Adds up the title's hints and the body's words. Each word counts once."""
    hints = HINTS & title.known
    if "error" in hints:
        hints &= _meant(title)
    if not hints and _STRONG.isdisjoint(body.known) and _PHRASE_KEYS.isdisjoint(body.known):
        return ""
    meant = _meant(body)
    said, faults, weak = FIXES & meant, _faults(meant), HINTS & meant - hints
    points = 2 * len(hints) + 2 * len(faults) + len(_SERIOUS & faults) + min(len(weak), 3)
    circumstances = vocabulary.CIRCUMSTANCES & title.known
    if hints and circumstances:
        points += 2
    if said:
        points += _fix_points(body)
    if points < aim + body.length // WORDS_PER_EXTRA_POINT:
        return ""
    telling = [*sorted(said)[:1], *sorted(faults), *sorted(hints), *sorted(weak), *sorted(circumstances)]
    return "says '" + "' and '".join(telling[:2]) + "'"


def _fix_points(body: Words) -> int:
    if body.length < WORDS_PER_EXTRA_POINT and not vocabulary.COSMETIC.isdisjoint(body.known):
        return 1
    # Features close their issues with "Fixes #12" too.
    outright = body.plain.startswith(" fix") or _SAYS_FIX.search(body.plain)
    return 4 if outright and not _CLOSES.search(body.plain) else 3
