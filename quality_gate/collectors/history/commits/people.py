"""Who wrote each commit: one number a person, through the mailmap, and none for bots."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from quality_gate.collectors.history.commits.timeline import Commit
from quality_gate.decoding import without_accents
from quality_gate.git.commits import Identity

BOT = -1
# An address with more unrelated names than this is shared, such as an importer's.
MOST_ALIASES = 4

_ADDRESS = re.compile(r"(?<=[\w+-])@[\w-]+(?:\.[\w-]+)*(?:\.(?:[A-Za-z]{2,}|\(none\)))")
_NO_REPLY = re.compile(r"(?:(\d+)[+-])?([^@]+)@(?:users\.)?noreply\.(.+)")
_NOBODY = "unknown|none|nobody|root|admin|administrator|user|ubuntu|anonymous|dev|developer|git|test|your ?name"
_PLACEHOLDER_NAME = re.compile(rf"{_NOBODY}|no ?author|")
_PLACEHOLDER_ADDRESS = re.compile(
    r"[^@]*|(?:unknown|none|nobody|root|anonymous|devnull|no-?reply|you|your[._]?e?mail)@.*"
    rf"|(?:{_NOBODY}|me|e?mail)@(?:example\.\w+|[^.]*|.*\.(?:local|localdomain|\(none\)))"
)
_WORD = re.compile(r"[^\W_]+")
# These update dependencies, format or release, and never mend a fault.
_UPKEEPERS = (
    r"\b(?:dependabot|renovate(?:bot)?|greenkeeper|pre-commit-ci|autofix-ci|semantic-release|release-please|snyk-bot"
    r"|(?:scala|typelevel)[- ]steward|depfu|pyup)\b"
)
_UPKEEPER = re.compile(_UPKEEPERS, re.IGNORECASE)
_BOT_NAME = re.compile(
    rf"\[bot\]|(?:^|[-_ ])(?:ro)?bot$|{_UPKEEPERS}|\bgithub[- ]actions?\b|^(?:bors|gerrit code review|copilot)$"
    r"|\(aider\)$|^aider \(",
    re.IGNORECASE,
)
_BOT_ADDRESS = re.compile(
    r"\[bot\]|(?:^|[-_.+])bot@|^(?:noreply@(?:anthropic\.com|openai\.com|aider\.chat)|cursoragent@cursor\.com"
    r"|(?:copilot|actions?)@github\.com|codex@openai\.com|openhands@all-hands\.dev|amp@ampcode\.com"
    r"|(?:\d+\+)?copilot@users\.noreply\.github\.com)$",
    re.IGNORECASE,
)
_UPKEEP = re.compile(
    r"^\w+\((?:dev-)?dep(?:s|endencies)[\w-]*\)|^(?:\S+: )?(?:bump|upgrade|pin)\b|\bupdate\b.*\b(?:dependenc|to v?\d)"
    r"|\bauto(?:mat\w+)?[- ]?fix(?:es)?\b(?! for)",
    re.IGNORECASE,
)


@lru_cache(maxsize=4096)
def is_bot(name: str, address: str) -> bool:
    return bool(_BOT_NAME.search(name) or _BOT_ADDRESS.search(address))


def is_upkeep(name: str, address: str, title: str) -> bool:
    """Whether a commit is a bot's routine work, which is no fix whatever it is called."""
    return is_bot(name, address) and bool(_UPKEEPER.search(name) or _UPKEEP.search(title))


def without_addresses(text: str) -> str:
    return _ADDRESS.sub("", text) if "@" in text else text


def number_people(
    identities: Sequence[Identity], mailmap: Mapping[Identity, Identity]
) -> tuple[dict[Identity, int], list[str]]:
    """Each identity's number, and each number's name. Of a person's names, the first full one is taken."""
    mapped = {identity: mailmap.get(identity, identity) for identity in identities}
    humans = [identity for identity in dict.fromkeys(mapped.values()) if not is_bot(*identity)]
    shared = _shared_addresses(humans)
    people = _connected({identity: set(_marks(identity, shared)) for identity in humans})
    numbers = {identity: number for number, person in enumerate(people) for identity in person}
    names = [next((name for name, _ in person if " " in name), person[0][0]) for person in people]
    return (
        {identity: numbers.get(mapped[identity], BOT) for identity in identities},
        [without_addresses(name).partition("@")[0] for name in names],
    )


def authors_of(commits: list[Commit], people: Mapping[Identity, int]) -> list[tuple[int, ...]]:
    """Each commit's author and co-authors, bots aside."""
    alone = {identity: () if person == BOT else (person,) for identity, person in people.items()}
    return [
        tuple(dict.fromkeys(person for one in (commit.identity, *commit.co_authors) for person in alone[one]))
        if commit.co_authors
        else alone[commit.identity]
        for commit in commits
    ]


def _marks(identity: Identity, shared: set[str]) -> Iterator[str]:
    """What an identity has that no other person is likely to have."""
    name, address = identity[0], identity[1].casefold()
    words = _words(name)
    if address in shared:
        yield f"{address} {' '.join(words)}"
    else:
        yield address
        if account := _NO_REPLY.fullmatch(address):
            number, login, host = account.groups()
            yield f"handle {login}"
            # The number stays when an account is renamed.
            yield f"{host} {number or login}"
    if _PLACEHOLDER_NAME.fullmatch(" ".join(words)):
        return
    if " " in name.strip():
        yield f"name {' '.join(sorted(words))}"
        yield f"handle {''.join(words)}"
    elif not (name.istitle() and name.isalpha()):
        # A given name alone is many people's.
        yield f"handle {name.casefold()}"


def _shared_addresses(identities: Iterable[Identity]) -> set[str]:
    names_at: dict[str, set[str]] = defaultdict(set)
    for name, address in identities:
        names_at[address.casefold()].add(name)
    return {
        address
        for address, names in names_at.items()
        if _PLACEHOLDER_ADDRESS.fullmatch(address) or (len(names) > 1 and _are_several_people(names, address))
    }


def _are_several_people(names: set[str], address: str) -> bool:
    """Two full names with no word in common are two people. One person can have a few handles besides."""
    if _NO_REPLY.fullmatch(address):
        return False
    groups = _connected({name: {word for word in _words(name) if len(word) > 1} for name in names})
    full = sum(any(" " in name and "".join(_words(name)).isascii() for name in group) for group in groups)
    return full > 1 or len(groups) > MOST_ALIASES


def _words(name: str) -> list[str]:
    return _WORD.findall(without_accents(name).casefold())


def _connected[T](marks: Mapping[T, set[str]]) -> list[list[T]]:
    """Groups what is linked by a chain of common marks, keeping the order."""
    holders = defaultdict(list)
    for item, own in marks.items():
        for mark in own:
            holders[mark].append(item)
    first_of: dict[T, T] = {}
    groups = defaultdict(list)
    for item in marks:
        waiting = [item]
        while waiting:
            if (reached := waiting.pop()) not in first_of:
                first_of[reached] = item
                waiting += [other for mark in marks[reached] for other in holders.pop(mark, ())]
        groups[first_of[item]].append(item)
    return list(groups.values())
