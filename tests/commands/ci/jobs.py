"""A hosted repository, with the checkouts and events that the services' docs describe."""

import json

from tests.commands.check.samples import nested
from tests.support import Repo, branchy

NO_COMMIT = "0" * 40
TIDY = "".join(f"A{number} = {number}\n" for number in range(10))
TANGLE_LINE = 11
GITHUB = "https://github.example.com"
GITLAB = "https://gitlab.example.com/team/app"


class Server(Repo):
    """`main` and `release` each hold a tangle that the other lacks, which no later change must answer for."""

    def __init__(self, folder):
        super().__init__(folder / "server")
        self.folder = folder
        self.start = self.commit("Start", {"app/a.py": TIDY})
        self.on("release", {"app/old.py": nested("old")}, self.start)
        self.on("main", {"app/theirs.py": nested("theirs"), "app/a.py": "\n" * 40 + TIDY})

    def on(self, branch, files, start=None):
        self.git("switch", "-q", *(["-C", branch, start] if start else [branch]))
        return self.commit("Work", files)

    def topic(self, tangled):
        return self.on("topic", {"app/a.py": TIDY + (nested() if tangled else branchy())}, self.start)

    def trial_merge(self, ref):
        """As from a fork: the head is on no branch."""
        self.git("switch", "-q", "--detach", "main")
        merge = self.merge("topic")
        self.git("update-ref", ref, merge)
        self.git("branch", "-qD", "topic")
        return merge

    def checkout(self, ref, *options):
        """All branches and tags, as with `fetch-depth: 0`, unless the options give a depth."""
        clone = Repo(self.folder / "checkout")
        clone.git("remote", "add", "origin", self.path.as_uri())
        rest = [] if options else ["+refs/heads/*:refs/remotes/origin/*", "+refs/tags/*:refs/tags/*"]
        clone.git("fetch", "-q", *options, "origin", ref, *rest)
        clone.git("switch", "-q", "--detach", self.git("rev-parse", f"{ref}^{{commit}}"))
        return clone

    def github(self, name, ref, /, **payload):
        """The variables of a job."""
        path = self.folder / "event.json"
        path.write_text(json.dumps({"repository": {"default_branch": "main"}} | payload))
        names = {
            "EVENT_NAME": name,
            "EVENT_PATH": str(path),
            "REF": ref,
            "SERVER_URL": GITHUB,
            "REPOSITORY": "team/app",
        }
        return {f"GITHUB_{name}": value for name, value in names.items()}

    def pull_request(self, head, base=None):
        return {
            "number": 7,
            "base": {"ref": "main", "sha": base or self.git("rev-parse", "main"), "repo": {"full_name": "team/app"}},
            "head": {"ref": "topic", "sha": head, "repo": {"full_name": "fork/app"}},
        }

    def push(self, ref, before):
        return self.github("push", ref, ref=ref, before=before, after=self.git("rev-parse", ref))

    def gitlab(self, source, ref, **variables):
        names = {"PIPELINE_SOURCE": source, "COMMIT_SHA": self.git("rev-parse", ref), "DEFAULT_BRANCH": "main"}
        names |= {"PROJECT_URL": GITLAB, "COMMIT_BEFORE_SHA": NO_COMMIT} | variables
        return {"GITLAB_CI": "true"} | {f"CI_{name}": value for name, value in names.items()}
