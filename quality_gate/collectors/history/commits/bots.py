"""Tells programs from people, and a program's upkeep from a coding agent's fix."""

import re
from functools import lru_cache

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
