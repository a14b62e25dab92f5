"""`quality-gate ci`, from a job's environment to a verdict."""

from collections.abc import Mapping
from typing import NamedTuple

from quality_gate.commands.ci import github, gitlab
from quality_gate.commands.ci.event import Event
from quality_gate.commands.ci.ranges import scope_of_event
from quality_gate.errors import UserError
from quality_gate.gate.checking import check_scope
from quality_gate.git.repository import Repository
from quality_gate.results.check import Check


class JudgedEvent(NamedTuple):
    check: Check
    tip: str
    web_address: str | None
    """Where the service shows the files of `tip`."""


def judge_event(env: Mapping[str, str], base: str | None, warn_only: bool) -> JudgedEvent:
    repository = Repository()
    event, address = _read_service(env, repository)
    scope = scope_of_event(repository, event, base)
    assert scope.tip
    return JudgedEvent(check_scope(repository, scope, warn_only), scope.tip, address and f"{address}/{scope.tip}")


def _read_service(env: Mapping[str, str], repository: Repository) -> tuple[Event, str | None]:
    if env.get("GITHUB_EVENT_PATH"):
        return github.read_event(env, repository.settings.get("remote.origin.url", "")), github.web_address(env)
    if env.get("GITLAB_CI"):
        return gitlab.read_event(env), gitlab.web_address(env)
    raise UserError("This is no job of GitHub Actions or GitLab CI. Name the range with `quality-gate check --base`.")
