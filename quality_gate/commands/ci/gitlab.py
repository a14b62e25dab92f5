"""Reads the event of a GitLab CI job."""

from collections.abc import Mapping

from quality_gate.commands.ci.event import Event, Trigger, commit_or_none


def read_event(env: Mapping[str, str]) -> Event:
    tip, default = env.get("CI_COMMIT_SHA", "HEAD"), env.get("CI_DEFAULT_BRANCH")
    if env.get("CI_MERGE_REQUEST_IID") or env.get("CI_MERGE_REQUEST_DIFF_BASE_SHA"):
        # The two branches' commits are given only with merged results, where CI_COMMIT_SHA is a trial merge.
        head = env.get("CI_MERGE_REQUEST_SOURCE_BRANCH_SHA") or tip
        base = env.get("CI_MERGE_REQUEST_TARGET_BRANCH_SHA") or env.get("CI_MERGE_REQUEST_DIFF_BASE_SHA")
        return Event(Trigger.REQUEST, head, base, None if base else env.get("CI_MERGE_REQUEST_TARGET_BRANCH_NAME"))
    if env.get("CI_COMMIT_TAG"):
        return Event(Trigger.TAG, tip)
    if env.get("CI_PIPELINE_SOURCE") == "push":
        before = commit_or_none(env.get("CI_COMMIT_BEFORE_SHA"))
        return Event(Trigger.PUSH, tip, before, branch=env.get("CI_COMMIT_BRANCH"), default_branch=default)
    return Event(Trigger.OTHER, tip, default_branch=default)


def web_address(env: Mapping[str, str]) -> str | None:
    return f"{project}/-/blob" if (project := env.get("CI_PROJECT_URL")) else None
