"""Reads the event of a GitHub Actions job."""

import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from quality_gate.commands.ci.event import Event, Trigger, commit_or_none
from quality_gate.errors import UserError
from quality_gate.storage.files import MEGABYTE, read_input

LARGEST_PAYLOAD = 25 * MEGABYTE


def read_event(env: Mapping[str, str], origin: str) -> Event:
    """`origin` is the address that the checkout was fetched from."""
    path = Path(env["GITHUB_EVENT_PATH"])
    try:
        payload = json.loads(read_input(path, LARGEST_PAYLOAD))
        event = _event(env.get("GITHUB_EVENT_NAME", ""), env.get("GITHUB_REF", ""), payload, origin)
        return replace(event, default_branch=payload.get("repository", {}).get("default_branch"))
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise UserError(
            f"{path} is not an event as GitHub writes it ({error!r}). Run `check --base` instead."
        ) from None


def web_address(env: Mapping[str, str]) -> str | None:
    server, name = env.get("GITHUB_SERVER_URL"), env.get("GITHUB_REPOSITORY")
    return f"{server}/{name}/blob" if server and name else None


def _event(name: str, ref: str, payload: Any, origin: str) -> Event:
    if request := payload.get("pull_request"):
        base, head = request["base"], request["head"]
        target = None if _is_the_fork(origin, request) else base["ref"]
        return Event(Trigger.REQUEST, head["sha"], base["sha"], target)
    if group := payload.get("merge_group"):
        return Event(Trigger.REQUEST, group["head_sha"], group["base_sha"])
    if name == "push":
        return _push(payload)
    return Event(Trigger.TAG if ref.startswith("refs/tags/") else Trigger.OTHER)


def _push(payload: Any) -> Event:
    if not (tip := commit_or_none(payload["after"])):
        return Event(Trigger.DELETION)
    if payload["ref"].startswith("refs/tags/"):
        return Event(Trigger.TAG, tip)
    return Event(
        Trigger.PUSH, tip, commit_or_none(payload["before"]), branch=payload["ref"].removeprefix("refs/heads/")
    )


def _is_the_fork(origin: str, request: Any) -> bool:
    """If the fork was checked out, the branches of `origin` are those of the request's author."""
    ours, theirs = ((request[side].get("repo") or {}).get("full_name") for side in ("base", "head"))
    return theirs != ours and origin.removesuffix(".git").endswith((f"/{theirs}", f":{theirs}"))
