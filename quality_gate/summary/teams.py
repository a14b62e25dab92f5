"""Who owns each file: the teams of the settings, or else the owners of CODEOWNERS."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

lazy from pathspec import GitIgnoreSpec

from quality_gate.collectors.groups.codeowners import LARGEST_FILE, CodeOwners, Host, dialect_of
from quality_gate.decoding import text_of
from quality_gate.errors import UserError, suggestion
from quality_gate.project import Project

UNOWNED = "unowned"
"""What `--team` takes for the code that nobody owns."""
UNNAMED = "(individual owners)"


@dataclass(frozen=True)
class Teams:
    names: Sequence[str] = ()
    owners_of: Callable[[str], Sequence[str]] = lambda path: ()
    may_be_people: frozenset[str] = frozenset()
    """A bare `@name` is a person, or on GitLab perhaps a group. These are never put in order of risk."""
    notices: tuple[str, ...] = ()

    def find(self, wanted: str) -> str:
        """The name that `--team` means, which may lack its `@` and its organisation."""
        if not self.names:
            raise UserError(
                " ".join([*self.notices, "There are no teams. Add CODEOWNERS, or [teams] to the settings."])
            )
        for spelling in (str, _bare, lambda name: _bare(name).rpartition("/")[2]):
            found = [name for name in (*self.names, UNOWNED) if spelling(name) in (wanted, _bare(wanted))]
            if len(set(found)) > 1:
                raise UserError(f"'{wanted}' may be {' or '.join(found)}. Give the whole name.")
            if found:
                return found[0]
        known = [name for name in self.names if not _is_address(name)]
        raise UserError(f"There is no team '{wanted}'. {suggestion(wanted, [*known, UNOWNED])}")

    def owns(self, team: str | None, path: str) -> bool:
        """Without a team, all code counts."""
        if team is None:
            return True
        owners = self.owners_of(path)
        return team in owners or (team == UNOWNED and not owners)

    def shown_name(self, owner: str, named: bool) -> str:
        """No output holds an e-mail address."""
        return UNNAMED if owner in self.may_be_people and (_is_address(owner) or not named) else owner


def read_teams(project: Project, commit: str | None) -> Teams:
    if project.settings.teams:
        return _from_settings(project.settings.teams)
    host = Host.GITLAB if project.repository.is_on_gitlab() else Host.GITHUB
    # A mirror keeps the file where its first host wants it.
    for place in dict.fromkeys(place for dialect in (host, *Host) for place in dialect.places):
        if (data := project.read_root_file(place, commit)) is not None:
            return _from_code_owners(place, data, host)
    return Teams()


def _from_settings(patterns: Mapping[str, Sequence[str]]) -> Teams:
    try:
        specs = {name: GitIgnoreSpec.from_lines(lines) for name, lines in patterns.items()}
    except (ValueError, re.error) as error:
        raise UserError(f"Mend [teams] in the settings: {error}. Write each pattern as in .gitignore.") from None
    return Teams(list(specs), lambda path: [name for name, spec in specs.items() if spec.match_file(path)])


def _from_code_owners(place: str, data: bytes, host: Host) -> Teams:
    if len(data) > LARGEST_FILE:
        return Teams(notices=(f"{place} is over the limit of 3 MB, so it was not read. Shorten it with wildcards.",))
    text = text_of(data)
    owners = CodeOwners(text, dialect_of(place, text, host))
    names = list(owners.names.values())
    people = frozenset(name for name in names if _is_address(name) or not ("/" in name or name.startswith("@@")))
    return Teams(names, owners.of, people, _about_invalid(place, owners.invalid_lines))


def _about_invalid(place: str, lines: Sequence[int]) -> tuple[str, ...]:
    if not lines:
        return ()
    more = f" and {len(lines) - 1:,} more" if lines[1:] else ""
    return (f"{place}: line {lines[0]}{more} skipped, as on GitHub, for a bad owner, `!`, `[ ]` or `\\#`.",)


def _bare(name: str) -> str:
    return name.lstrip("@").lower()


def _is_address(owner: str) -> bool:
    return "@" in owner.lstrip("@")
