"""Makes a bare repository of any size: Python files of five functions, and commits that favour a few of them."""

import random
import re
import subprocess
from functools import cache
from pathlib import Path

FUNCTIONS = 5
FILES_A_FOLDER = 12
WORDS = sorted(set(re.findall(r"\b[a-z]{3,9}\b", Path(subprocess.__file__).read_text("utf-8"))))


def make_repository(folder: Path, files: int, commits: int) -> Path:
    """Does nothing if the folder is there."""
    if not folder.exists():
        subprocess.run(["git", "init", "-q", "--bare", "-b", "main", folder], check=True)
        with subprocess.Popen(["git", "-C", folder, "fast-import", "--quiet"], stdin=subprocess.PIPE, text=True) as git:
            git.stdin.writelines(_history(files, commits))
    return folder


def _history(files, commits):
    chance = random.Random(1)
    folders = ["src"]
    while len(folders) < files // FILES_A_FOLDER:
        folders.append(f"{chance.choice(folders[: 1 + len(folders) // 8])}/{_name(chance, 2)}x")
    paths = sorted({f"{chance.choice(folders)}/m{_name(chance, 3)}{number}x.py" for number in range(files)})
    edits = [0] * len(paths)
    busy = [index for index in range(len(paths)) for _ in range(min(int(chance.paretovariate(1.2)), 40))]
    for number in range(commits):
        message = f"{'Fix crash in' if chance.random() < 0.3 else 'Extend'} {_name(chance, 7).replace('_', ' ')}"
        author, moment = f"author-{chance.randrange(300)}", 1_400_000_000 + number * 300_000_000 // commits
        yield f"commit refs/heads/main\ncommitter {author} <{author}@example.com> {moment} +0000\n"
        yield f"data {len(message)}\n{message}\n"
        for index in sorted(set(chance.choices(busy, k=chance.randint(1, 3)))) if number else range(len(paths)):
            edits[index] += 1
            text = _template(index).format(*((edits[index] + own) // FUNCTIONS for own in range(FUNCTIONS)))
            yield f"M 100644 inline {paths[index]}\ndata {len(text)}\n{text}\n"


@cache
def _template(seed):
    chance = random.Random(seed)
    return "import os\n\n" + "\n".join(
        f"def {_name(chance, chance.randint(2, 5))}(x):\n"
        + "".join(f"    if x == {branch}:\n        x += 1\n" for branch in range(int(chance.lognormvariate(1, 0.9))))
        + "    return {}\n"
        for _ in range(FUNCTIONS)
    )


def _name(chance, words):
    return "_".join(chance.choices(WORDS, k=words))
