"""One repository's part of a portfolio: the job that a local process or a cluster's worker runs."""

import gc
import os
import platform
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

import quality_gate
from quality_gate.catalogue import BUILT_IN
from quality_gate.collectors.product.plugins import engine_versions
from quality_gate.config.defaults import default_constants
from quality_gate.errors import UserError, bug_report, system_refusal
from quality_gate.project import Project
from quality_gate.ranking.commit_notes import day_of
from quality_gate.ranking.notices import code_notices, history_notices
from quality_gate.ranking.scores import Ranking
from quality_gate.ranking.snapshot import take_snapshot
from quality_gate.ranking.tables import Tables
from quality_gate.results.common import HistoryState
from quality_gate.storage.cache import digest, pack, unpack

SPACE = "portfolio"


class Facts(NamedTuple):
    """One repository's table of files, as plain data for the cache."""

    commit: str
    date: str
    commits: int
    history: HistoryState
    notices: list[str]
    paths: list[str]
    columns: dict[str, bytes]
    """Each is a float64 for each path. History that is not complete is left out."""


class Member(NamedTuple):
    folder: Path
    git_folder: Path
    facts: Facts


def read_member(path: Path, cores: int, expected: dict[str, str]) -> Member | str:
    """The repository, or the reason why it cannot be scored. Only a worker with other software raises."""
    _require_software(expected)
    try:
        return _read(path, cores)
    except UserError as error:
        return str(error)
    except OSError as error:
        return system_refusal(error)
    except Exception as error:
        if os.environ.get("QUALITY_GATE_DEBUG"):
            raise
        return bug_report(error)
    finally:
        # The process lives on, and is killed in the end: free the history and its temporary folder now.
        gc.collect()


@cache
def software() -> dict[str, str]:
    """What decides a repository's table. Two installs from source can differ under one version number."""
    files = sorted(Path(quality_gate.__file__).parent.rglob("*"))
    source = digest([file.read_text("utf-8") for file in files if file.suffix in (".py", ".toml")])
    return {
        "quality-gate": f"{quality_gate.__version__}+{source[:12]}",
        "Python": ".".join(platform.python_version_tuple()[:2]),
        **engine_versions(),
    }


def needed_metrics() -> list[str]:
    """The default model's, and those that put them into words."""
    scored = default_constants().file_model.metrics()
    return list(dict.fromkeys(name for metric in scored for name in (metric, *BUILT_IN[metric].told_by)))


def _require_software(expected: dict[str, str]) -> None:
    own = software()
    if differences := [
        f"{name} {own.get(name, 'missing')} (here: {expected.get(name, 'missing')})"
        for name in expected | own
        if own.get(name) != expected.get(name)
    ]:
        raise UserError(
            f"A worker has {', '.join(differences)}, so its results would not compare. "
            "Install the same versions everywhere, and restart the workers."
        )


def _read(path: Path, cores: int) -> Member:
    with Project(path, cores=cores) as project:
        commit, repository = project.commit(None), project.repository
        depth = sorted(project.objects.shallow_boundary())
        key = digest(commit, project.settings, depth, software(), needed_metrics())
        stored = project.cache.get(SPACE, key)
        facts = Facts(*unpack(stored)) if stored else _measure(project, commit, key)
        return Member(repository.root or repository.common_folder, repository.common_folder, facts)


def _measure(project: Project, commit: str, key: str) -> Facts:
    snapshot = take_snapshot(project, commit)
    history, notices = snapshot.history, code_notices(snapshot)
    if not snapshot.files:
        raise UserError(notices[0])
    table = Ranking(Tables(snapshot)).files.columns
    if not table["sloc"].any():
        raise UserError("Its source files hold no code. Check `include` and `exclude` in its settings.")
    known = [n for n in needed_metrics() if history.state == "complete" or BUILT_IN[n].characteristic != "history"]
    facts = Facts(
        commit=commit,
        date=day_of(history.now),
        commits=len(history.commits),
        history=history.state,
        notices=[*(history_notices(snapshot) if history.state == "complete" else ()), *notices],
        paths=[file.path for file in snapshot.files],
        columns={name: np.asarray(table[name], dtype="<f8").tobytes() for name in known},
    )
    # A missing object or a timeout can be mended without a new commit.
    if history.state != "partial" and not snapshot.failed:
        project.cache.save(SPACE, [(key, pack(tuple(facts)))])
    return facts
