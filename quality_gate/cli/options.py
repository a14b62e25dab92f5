"""Options that several commands share."""

import re
from collections.abc import Sequence
from pathlib import Path

import click

ANY_PATH = click.Path(path_type=Path, readable=False)

rev = click.option("--rev", metavar="REV", help="The commit to stand at, instead of HEAD.")
budget = click.option("--budget", metavar="2h|20%|LINES", help="How much there is time to read.")
team = click.option("--team", metavar="NAME", help="Only the code that this team owns, or `unowned`.")
issues = click.option(
    "--issues",
    multiple=True,
    type=ANY_PATH,
    metavar="FILE",
    help="An export from GitHub, GitLab, Jira or Bugzilla, to confirm which commits are fixes.",
)
metrics = click.option(
    "--metrics",
    multiple=True,
    type=ANY_PATH,
    metavar="FILE",
    help="A coverage report, or a table by path. Several add up.",
)
author_names = click.option("--author-names/--no-author-names", default=True, help="Whether to show people's names.")


def items(options: Sequence[str]) -> tuple[str, ...]:
    """Parted by commas, except within double quotes."""
    found = (item for option in options for item in re.findall(r'(?:"[^"]*"|[^,])+', option))
    return tuple(filter(None, (item.strip().replace('"', "") for item in found)))
