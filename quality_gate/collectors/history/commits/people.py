"""Who wrote each commit: one number a person, through the mailmap, and none for bots."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

Identity = tuple[str, str]
BOT = -1
# An address that more names than this use is a placeholder, such as an importer's.
MOST_NAMES_FOR_AN_ADDRESS = 3

_BOT = re.compile(
    r"\[bot\]|[-_ ](?:ro)?bot(?:$|@)|^(?:ro)?bot(?:$|@)"
    r"|\b(?:dependabot|renovate|greenkeeper|github[- ]actions?|pre-commit-ci|semantic-release|bors"
    r"|gerrit code review)\b",
    re.IGNORECASE,
)
_ADDRESS = re.compile(r"(?<=[\w+-])@[\w-]+(?:\.[\w-]+)*(?:\.(?:[A-Za-z]{2,}|\(none\)))")


def without_addresses(text: str) -> str:
    return _ADDRESS.sub("", text) if "@" in text else text


def number_people(
    identities: Sequence[Identity], mailmap: Mapping[Identity, Identity]
) -> tuple[dict[Identity, int], list[str]]:
    """Each identity's number, and each number's name. Identities that share a name or an address are one person."""
    mapped = {identity: mailmap.get(identity, identity) for identity in identities}
    names_at: dict[str, dict[str, str]] = defaultdict(dict)
    for name, email in mapped.values():
        names_at[email.casefold()].setdefault(name.casefold(), name)
    numbers: dict[Identity, int] = {}
    people: dict[str, tuple[int, str]] = {}
    for identity, (name, email) in mapped.items():
        aliases = names_at[email.casefold()]
        usual = next(iter(aliases.values())) if email and len(aliases) <= MOST_NAMES_FOR_AN_ADDRESS else name
        if _BOT.search(name) or _BOT.search(email):
            numbers[identity] = BOT
            continue
        person = people.get(name.casefold()) or people.get(usual.casefold()) or (len(people), usual)
        people.setdefault(usual.casefold(), person)
        numbers[identity] = person[0]
    names = dict(people.values())
    return numbers, [without_addresses(names.get(number, "")).partition("@")[0] for number in range(len(people))]
