"""Real git repositories with fixed authors and a scripted clock, and the real command."""

import json
import os
import subprocess
import sys
from pathlib import Path

DAY = 86_400
START = 1_577_880_000
ROOT = Path(__file__).parent.parent
_GIT_VERSION = subprocess.run(["git", "version"], capture_output=True, text=True).stdout.split()[2]
GIT_SUITS_PYDRILLER = tuple(map(int, _GIT_VERSION.split(".")[:2])) >= (2, 52)


def run(*arguments, cwd, expect=0, env=None, stdin=None):
    """Runs quality-gate, and checks its exit code unless `expect` is None."""
    done = subprocess.run(
        [sys.executable, "-P", "-m", "quality_gate", *map(str, arguments)],
        cwd=cwd,
        env=os.environ | (env or {}),
        input=stdin,
        capture_output=True,
        encoding="utf-8",
    )
    assert "Traceback" not in done.stderr, done.stderr
    assert expect is None or done.returncode == expect, (done.returncode, done.stdout, done.stderr)
    return done


def branchy(name="work", branches=3):
    """A Python function whose cyclomatic complexity is `branches` + 1."""
    body = "".join(f"    if x == {index}:\n        return '{name}{index}'\n" for index in range(branches))
    return f"def {name}(x):\n{body}    return None\n"


class Repo:
    def __init__(self, path, *init_options):
        self.path = Path(path)
        self.now = START
        if not (self.path / ".git").exists() and not (self.path / "HEAD").exists():
            self.path.mkdir(parents=True, exist_ok=True)
            self.git("init", "-q", "-b", "main", *init_options)

    def git(self, *arguments, author="author-a", check=True, stdin=None):
        env = dict(os.environ)
        for role in ("AUTHOR", "COMMITTER"):
            env[f"GIT_{role}_NAME"] = author
            env[f"GIT_{role}_EMAIL"] = f"{author}@example.com"
            env[f"GIT_{role}_DATE"] = f"{self.now} +0000"
        done = subprocess.run(["git", *map(str, arguments)], cwd=self.path, env=env, input=stdin, capture_output=True)
        assert not check or done.returncode == 0, done.stderr.decode(errors="replace")
        return os.fsdecode(done.stdout).strip()

    def write(self, files):
        """`files` maps a path to text, to bytes, or to None to delete it."""
        for name, content in files.items():
            path = self.path / name
            if content is None:
                path.unlink()
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def read(self, name):
        return (self.path / name).read_text(encoding="utf-8")

    def stage(self, files):
        self.write(files)
        self.git("add", "-A")

    def commit(self, message="Add work", files=None, author="author-a", days=1):
        self.now += int(days * DAY)
        self.stage(files or {})
        self.git("commit", "-q", "--allow-empty", "--no-verify", "-m", message, author=author)
        return self.git("rev-parse", "HEAD")

    def merge(self, branch, message="Merge", files=None):
        """`files` resolves conflicts, or adds to the merge."""
        self.git("merge", "-q", "--no-ff", "--no-commit", branch, check=False)
        return self.commit(message, files)

    def clone(self, path, *options):
        self.git("-c", "protocol.file.allow=always", "clone", "-q", *options, self.path.as_uri(), path)
        copy = Repo(path)
        copy.now = self.now
        return copy

    def run(self, *arguments, **options):
        return run(*arguments, cwd=self.path, **options)

    def json(self, *arguments, **options):
        return json.loads(self.run(*arguments, "--format", "json", **options).stdout)


def by_path(report):
    return {file["path"]: file for file in report["files"]}


def fingerprint(folder):
    """Every file below a folder, with its content and its time of change."""
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in Path(folder).rglob("*") if path.is_file()}
