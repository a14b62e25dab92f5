"""Reads trees, files and the commit graph from the object store, never by checkout."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, Self

from quality_gate.decoding import text_of
from quality_gate.git.process import Git, decode, encode, environment

FILE_MODES = (b"100644", b"100755", b"100664")
LARGEST_DIFFED_FILE = "16m"
IDS_THAT_FIT_A_PIPE = 60
LARGEST_BLOB = 16 << 20
"""No larger file is read."""


class Tree(NamedTuple):
    files: dict[str, str]
    """The blob id of each regular file."""
    others: dict[str, str]
    """What each other entry is: a submodule or a symbolic link."""


class Objects(NamedTuple):
    """A throw-away bare repository that borrows the user's objects and nothing else.

    No config, attribute, hook or remote of theirs exists in it, so none can change a result, start a program
    or fetch.
    """

    git: Git

    @classmethod
    def borrow(cls, folder: Path, stores: Iterable[Path], shallow_file: Path, hash_name: str) -> Self:
        (folder / "objects/info").mkdir(parents=True)
        (folder / "refs").mkdir()
        quoted = (
            re.sub(rb'[\\"\n]', lambda sign: b"\\%03o" % ord(sign[0]), encode(store.as_posix())) for store in stores
        )
        (folder / "objects/info/alternates").write_bytes(b"".join(b'"%b"\n' % store for store in quoted))
        (folder / "HEAD").write_bytes(b"ref: refs/heads/none\n")
        settings = f"[core]\nbare = true\nbigFileThreshold = {LARGEST_DIFFED_FILE}\nattributesFile =\n"
        if hash_name != "sha1":
            settings += f"repositoryFormatVersion = 1\n[extensions]\nobjectFormat = {hash_name}\n"
        (folder / "config").write_bytes(settings.encode())
        if shallow_file.is_file():
            (folder / "shallow").write_bytes(shallow_file.read_bytes())
        isolation = {"GIT_DIR": str(folder), "HOME": str(folder), "GIT_CONFIG_NOSYSTEM": "1", "GIT_ATTR_NOSYSTEM": "1"}
        return cls(Git(str(folder), environment(without=("GIT_", "XDG_CONFIG_HOME")) | isolation))

    def tree(self, commit: str, paths: Sequence[str] = ()) -> Tree:
        tree = Tree({}, {})
        for entry in self.git.run("ls-tree", "-r", "-z", commit, "--", *paths).split(b"\0")[:-1]:
            details, _, path = entry.partition(b"\t")
            mode, kind, blob = details.split()
            if mode in FILE_MODES:
                tree.files[decode(path)] = blob.decode()
            else:
                tree.others[decode(path)] = "submodule" if kind == b"commit" else "symbolic link"
        return tree

    def sizes(self, ids: Iterable[str]) -> dict[str, int]:
        """An object that this clone lacks is absent."""
        answers = self.git.run("cat-file", "--batch-check", "--buffer", stdin=one_a_line(ids)).decode().split("\n")
        return {fields[0]: int(fields[2]) for fields in map(str.split, answers) if len(fields) == 3}

    def read(self, ids: Sequence[str]) -> dict[str, bytes]:
        """The content of each object, given by id or as `COMMIT:PATH`. One that this clone lacks is absent."""
        output = self.git.run("cat-file", "--batch", "--buffer", stdin=one_a_line(ids)) if ids else b""
        return _contents(ids, output)

    def read_if_small(self, ids: Sequence[str], most: int) -> dict[str, bytes] | None:
        """None if they are many, or hold over `most` bytes in all."""
        if len(ids) > IDS_THAT_FIT_A_PIPE:
            return None
        output = self.git.run_briefly("cat-file", "--batch", "--buffer", stdin=one_a_line(ids), most=most)
        return None if output is None else _contents(ids, output)

    def parent_of_last_change(self, commit: str, path: str) -> str | None:
        """The commit before the one that made the file what it is at `commit`."""
        last = self.last_change(commit, path)
        return next(iter(self.own_parents([last])[last]), None) if last else None

    def last_change(self, commit: str, path: str) -> str | None:
        return self.git.run("rev-list", "-1", commit, "--", path).decode().strip() or None

    @contextmanager
    def reader(self) -> Iterator[Callable[[str], bytes | None]]:
        """For reading objects one by one, when each decides which is next. One that this clone lacks is None."""
        with self.git.dialogue("cat-file", "--batch") as (questions, answers):

            def read(id: str) -> bytes | None:
                questions.write(one_a_line([id]))
                questions.flush()
                size = answers.readline().rpartition(b" ")[2].strip()
                return answers.read(int(size) + 1)[:-1] if size.isdigit() else None

            yield read

    def ancestry(self, tip: str, beyond: str | None = None) -> bytes:
        """A listing for `parents_in`, with the tip first. It leaves out `beyond` and its ancestors."""
        return self.git.run("rev-list", "--parents", tip, *([f"^{beyond}"] if beyond else []), "--")

    def oldest_first(self, tips: Sequence[str], paths: Sequence[str]) -> list[str]:
        """The commits that shaped some files, each after its parents."""
        return self.git.run("rev-list", "--topo-order", "--reverse", *tips, "--", *paths).decode().split()

    def own_parents(self, commits: Iterable[str]) -> dict[str, list[str]]:
        """The parents of just these commits, as they are recorded."""
        return parents_in(self.git.run("rev-list", "--parents", "--no-walk", "--stdin", stdin=one_a_line(commits)))

    def changing(self, commits: Iterable[str], paths: Sequence[str], *, added: bool = False) -> list[str]:
        """Those in which one of the files differs from every parent's; with `added`, in which it is new."""
        options = ("--stdin", "--root", "-r", "-c", "--name-only", "--format=%x00%H")
        only = ["--diff-filter=A"] if added else []
        listing = self.git.run("diff-tree", *options, *only, "--", *paths, stdin=one_a_line(commits))
        return [words[0].decode() for words in map(bytes.split, listing.split(b"\0")) if len(words) > 1]

    def shallow_boundary(self) -> set[str]:
        """The commits whose parents were cut off. git shows each as if it added every file."""
        listing = Path(self.git.folder, "shallow")
        commits = self.read(listing.read_text("ascii").split()) if listing.exists() else {}
        return {commit for commit, text in commits.items() if b"\nparent " in text.partition(b"\nauthor ")[0]}

    def mapped_identities(
        self, mailmap_blob: str, identities: Sequence[tuple[str, str]]
    ) -> Mapping[tuple[str, str], tuple[str, str]]:
        """Each (name, e-mail) as the mailmap has it."""
        saved = self.read([mailmap_blob]).get(mailmap_blob, b"")
        # git would take a byte order mark for part of a name, and find nothing in UTF-16.
        if (plain := encode(text_of(saved, "surrogateescape"))) != saved:
            mailmap_blob = self.git.run("hash-object", "-w", "--stdin", stdin=plain).decode().strip()
        contacts = one_a_line(f"{name} <{email}>" for name, email in identities)
        output = self.git.run("-c", f"mailmap.blob={mailmap_blob}", "check-mailmap", "--stdin", stdin=contacts)
        mapped = (line[:-1].rpartition("<") for line in decode(output).split("\n")[:-1])
        return dict(zip(identities, ((name.strip(), email) for name, _, email in mapped), strict=True))


def _contents(ids: Sequence[str], output: bytes) -> dict[str, bytes]:
    contents, position = {}, 0
    for name in ids:
        end = output.index(b"\n", position)
        size = output[position:end].rpartition(b" ")[2]
        position = end + 1
        if size.isdigit():
            contents[name] = output[position : position + int(size)]
            position += int(size) + 1
    return contents


def parents_in(listing: bytes) -> dict[str, list[str]]:
    return {commit: parents for commit, *parents in map(str.split, listing.decode().split("\n")[:-1])}


def one_a_line(items: Iterable[str]) -> bytes:
    return encode("".join(f"{item}\n" for item in items))
