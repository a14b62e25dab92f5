"""Chooses the commits that an event answers for."""

from quality_gate.commands.ci.event import Event, Trigger
from quality_gate.errors import UserError
from quality_gate.gate.scope import Scope, range_scope, scope_from_starts
from quality_gate.git.changes import starts_beyond
from quality_gate.git.repository import Repository

WHOLE_HISTORY = "Fetch the whole history: `fetch-depth: 0` in GitHub Actions, `GIT_DEPTH: 0` in GitLab."


def scope_of_event(repository: Repository, event: Event, base: str | None) -> Scope:
    """`base` is the user's own choice of where the range starts."""
    if event.trigger is Trigger.DELETION:
        return _nothing_new(repository, repository.commit("HEAD"), "The push deleted a branch or tag.")
    if base:
        tip = _fetched(repository, event.tip) if event.trigger is Trigger.REQUEST else "HEAD"
        return range_scope(repository, set(), base, tip)
    tip = _fetched(repository, event.tip)
    match event.trigger:
        case Trigger.REQUEST:
            return range_scope(repository, set(), _base_of_request(repository, event, tip), tip)
        case Trigger.PUSH:
            return _beyond(repository, tip, _known_before_push(repository, event))
        case Trigger.TAG:
            return _beyond(repository, tip, ["--remotes"])
        case Trigger.OTHER:
            default = _default_branch(repository, event)
            if repository.merge_base(default, tip) == tip:
                raise UserError("This run is on the default branch and names no change. Give it a base to judge from.")
            return range_scope(repository, set(), default, tip)


def _base_of_request(repository: Repository, event: Event, tip: str) -> str:
    """The event's base can be older than what the head has merged, so the branch serves until it holds the head."""
    target = event.target_branch and repository.find_commit(f"refs/remotes/origin/{event.target_branch}")
    if target and (not event.base or repository.merge_base(target, tip) != tip):
        return target
    if not event.base:
        raise UserError(f"The branch that this request goes into is not here. {WHOLE_HISTORY}")
    return _fetched(repository, event.base)


def _known_before_push(repository: Repository, event: Event) -> list[str]:
    """Code that a branch only merged from the default branch is not the push's own."""
    if event.branch == (event.default_branch or str(repository.default_branch()).removeprefix("origin/")):
        return [_fetched(repository, event.base)] if event.base else []
    before = event.base and repository.find_commit(event.base)
    return [*filter(None, [before]), _default_branch(repository, event)]


def _beyond(repository: Repository, tip: str, known: list[str]) -> Scope:
    starts = starts_beyond(repository, tip, known)
    if starts == [tip]:
        return _nothing_new(repository, tip, f"{tip[:10]} was on a branch before this event.")
    if not starts and repository.objects.shallow_boundary():
        raise UserError(f"The clone is too shallow to show where these commits start. {WHOLE_HISTORY}")
    return scope_from_starts(repository, starts, tip)


def _nothing_new(repository: Repository, tip: str, cause: str) -> Scope:
    scope = scope_from_starts(repository, [tip], tip)
    scope.notices.append(f"{cause} There is no new code to judge.")
    return scope


def _default_branch(repository: Repository, event: Event) -> str:
    name = f"refs/remotes/origin/{event.default_branch}" if event.default_branch else repository.default_branch()
    if commit := name and repository.find_commit(name):
        return commit
    raise UserError(f"The default branch is not here. {WHOLE_HISTORY}")


def _fetched(repository: Repository, commit: str) -> str:
    if found := repository.find_commit(commit):
        return found
    raise UserError(
        f"The event names the commit {commit}, which is not here. {WHOLE_HISTORY} "
        f"After a forced push or from a fork, also run `git fetch origin {commit}`."
    )
