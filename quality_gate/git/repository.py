"""Finds the user's repository, and answers the questions that need its refs, index or work tree."""

import re
import tempfile
import weakref
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from quality_gate.errors import UserError
from quality_gate.git.objects import Objects
from quality_gate.git.process import Git, GitError, decode, environment

# A hook is given these for its own repository; they would mislead git about any other.
_LOCAL_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_", "GIT_PREFIX")
MAIN_LINES = ("main", "master", "trunk", "develop")
REMOTES = ("upstream", "origin")
LOCAL_MAIN_LINES = tuple(f"refs/heads/{name}" for name in MAIN_LINES)
REMOTE_MAIN_LINES = tuple(f"refs/remotes/{remote}/{name}" for remote in REMOTES for name in ("HEAD", *MAIN_LINES))
_REMOTE = r"(?:(?:https?|ssh|git)://)?(?:.*@)?([\w.-]+)(?::\d+(?=/))?[:/]([\w./-]+?)(?:\.git)?/?"


class Tag(NamedTuple):
    name: str
    commit: str


class _Hosting(NamedTuple):
    service: str
    host: str
    project: str


class Repository:
    def __init__(self, path: Path | None = None, *, on_disk: bool = True) -> None:
        """The repository that holds `path`, or the working folder as the environment describes it.

        Without `on_disk`, the path may be one that only a commit has.
        """
        if on_disk:
            require_existing(path)
        folder = nearest_folder(path).resolve() if path else Path.cwd()
        git = Git(str(folder), environment(without=_LOCAL_VARIABLES)) if path else _as_the_environment_says(folder)
        try:
            inside, self.hash_name, *places = _locate(git)
        except GitError as error:
            if "not a git repository" in str(error):
                require_existing(path)
                raise UserError(f"{folder} is not in a git repository. Run this in one, or name one.") from None
            raise
        self.common_folder, self.own_folder, self._object_folder = map(Path, places[:3])
        # None in a bare repository.
        self.root = folder.joinpath(places[3]).resolve() if inside == "true" else None
        self.git = git._replace(folder=str(self.root or folder))

    @cached_property
    def objects(self) -> Objects:
        folder = Path(tempfile.mkdtemp(prefix="quality-gate-"))
        weakref.finalize(self, _remove, folder)
        # While a push is received, its objects are kept apart from the repository's.
        stores = dict.fromkeys([self._object_folder, self.common_folder / "objects"])
        return Objects.borrow(folder, stores, self.common_folder / "shallow", self.hash_name)

    @property
    def name(self) -> str:
        folder = self.root or self.common_folder
        return folder.name.removesuffix(".git") or folder.parent.name

    def relative(self, path: Path) -> str:
        """A path from the root, with `/`; empty for the root itself."""
        top = self.root or self.common_folder.resolve()
        # A link to a file is itself the entry that git knows.
        absolute = path.resolve() if path.is_dir() else path.parent.resolve() / path.name
        if absolute.is_relative_to(top):
            return "/".join(absolute.relative_to(top).parts)
        raise UserError(f"{path} is outside the repository at {top}. Name a path inside it.")

    def find_commit(self, revision: str) -> str | None:
        try:
            found = self.git.run("rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")
        except GitError:
            if revision == "HEAD" and not self._has_no_commits_yet():
                raise UserError(
                    f"The repository at {self.root or self.common_folder} is damaged: git cannot read its latest "
                    "commit. Run `git fsck` there, or clone it again."
                ) from None
            return None
        return found.decode().strip() if found[:1].isalnum() else None

    def _has_no_commits_yet(self) -> bool:
        """Whether HEAD soundly names a branch, and that branch names nothing."""
        return self._succeeds("symbolic-ref", "--quiet", "HEAD") and not self._succeeds("rev-parse", "--verify", "HEAD")

    def _succeeds(self, *arguments: str) -> bool:
        try:
            self.git.run(*arguments)
        except GitError:
            return False
        return True

    def commit(self, revision: str) -> str:
        if found := self.find_commit(revision):
            return found
        raise UserError(f"'{revision}' is not a commit here. Check the name, or fetch it first.")

    def merge_base(self, first: str, second: str) -> str | None:
        try:
            return self.objects.git.run("merge-base", first, second).decode().strip()
        except GitError:
            return None

    def default_branch(self) -> str | None:
        """The branch that changes are merged into: the remote's, else the usual local names."""
        candidates = (*REMOTE_MAIN_LINES, *LOCAL_MAIN_LINES)
        listing = decode(self.git.run("for-each-ref", "--format=%(refname) %(symref)", *candidates))
        existing = {names[0]: names[-1] for names in map(str.split, listing.split("\n")[:-1])}
        return next((existing[ref].split("/", 2)[2] for ref in candidates if ref in existing), None)

    def tags(self) -> list[Tag]:
        listing = self.git.run("for-each-ref", "--format=%(refname:strip=2) %(objectname) %(*objectname)", "refs/tags")
        return [Tag(fields[0], fields[-1]) for fields in map(str.split, decode(listing).split("\n")[:-1])]

    @cached_property
    def settings(self) -> dict[str, str]:
        entries = decode(self.git.run("config", "--list", "-z")).split("\0")[:-1]
        return {key: value for key, _, value in (entry.partition("\n") for entry in entries)}

    def object_counts(self) -> bytes:
        """They change whenever objects are fetched, added or pruned."""
        return self.git.run("count-objects", "-v")

    def own_identity(self) -> list[tuple[str, str]]:
        """The name and address that a new commit would have, if git knows them."""
        try:
            name, _, rest = self.git.run("var", "GIT_AUTHOR_IDENT").decode(errors="replace").partition(" <")
        except GitError:
            return []
        return [(name, rest.partition(">")[0])]

    @cached_property
    def _hosting(self) -> _Hosting | None:
        match = re.fullmatch(_REMOTE, self.settings.get("remote.origin.url", ""))
        if match and (service := re.search(r"(?:^|\.)(github|gitlab)\.", match[1])):
            return _Hosting(service[1], match[1].removeprefix("ssh."), match[2])
        return None

    def web_address(self) -> str | None:
        """Where a file of a commit is shown on GitHub or GitLab, up to the commit's id. Never holds credentials."""
        if not (hosting := self._hosting):
            return None
        return f"https://{hosting.host}/{hosting.project}/{'-/blob' if self.is_on_gitlab() else 'blob'}"

    def is_on_gitlab(self) -> bool:
        return self._hosting is not None and self._hosting.service == "gitlab"

    def hosted_name(self) -> str | None:
        """Without its owner, which a fork changes."""
        return self._hosting.project.rpartition("/")[2] if self._hosting else None

    def uncommitted_paths(self) -> list[str]:
        if not self.root:
            return []
        # To compare a file, git would run the filter that its attributes name.
        filters = [key for key in self.settings if key.startswith("filter.")]
        given = int(self.git.env.get("GIT_CONFIG_COUNT") or 0)
        env = {**self.git.env, "GIT_CONFIG_COUNT": str(given + len(filters))}
        for index, key in enumerate(filters, given):
            env |= {f"GIT_CONFIG_KEY_{index}": key, f"GIT_CONFIG_VALUE_{index}": ""}
        status = self.git._replace(env=env).run(
            "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=all"
        )
        return [decode(entry[3:]) for entry in status.split(b"\0")[:-1]]


def _remove(folder: Path) -> None:
    """`shutil` would import four kinds of compression on a hook's path."""
    with suppress(OSError):
        for place, _, names in folder.walk(top_down=False):
            for name in names:
                (place / name).chmod(0o600)  # git makes objects read-only, which Windows will not delete.
                (place / name).unlink()
            place.rmdir()


def require_existing(path: Path | None) -> None:
    if path and not path.exists():
        raise UserError(f"{path} does not exist. Name a git repository, or a folder in one.")


def work_tree_above(path: Path) -> Path | None:
    """The nearest folder that has a `.git`. It starts no process."""
    return next((folder for folder in (path, *path.parents) if (folder / ".git").exists()), None)


def nearest_folder(path: Path) -> Path:
    absolute = path.absolute()
    return next(folder for folder in (absolute, *absolute.parents) if folder.is_dir())


def _as_the_environment_says(folder: Path) -> Git:
    """In a linked worktree a hook is given GIT_DIR alone, with which git takes any working folder for the root."""
    env = environment()
    env |= {name: str(folder / env[name]) for name in ("GIT_DIR", "GIT_WORK_TREE") if env.get(name)}
    if "GIT_DIR" in env and "GIT_WORK_TREE" not in env:
        searching = Git(str(folder), {name: value for name, value in env.items() if name != "GIT_DIR"})
        with suppress(GitError):
            if Path(decode(searching.run("rev-parse", "--absolute-git-dir"))[:-1]).samefile(env["GIT_DIR"]):
                return searching
    return Git(str(folder), env)


def _locate(git: Git) -> list[str]:
    """Whether this is a work tree, the hash, the common, own and objects' folders, and the way up to the root."""
    facts = ("--is-inside-work-tree", "--show-object-format")
    places = (("--git-common-dir",), ("--git-dir",), ("--git-path", "objects"))

    def ask(*questions: str) -> str:
        return decode(git.run("rev-parse", "--path-format=absolute", *questions)).removesuffix("\n")

    answers = ask(*facts, *places[0], *places[1], *places[2], "--show-cdup").split("\n")
    if len(answers) > 6:
        # A folder's name holds a line feed, and `rev-parse` has no -z.
        return [*answers[:2], *(ask(*place) for place in places), answers[-1]]
    return answers
