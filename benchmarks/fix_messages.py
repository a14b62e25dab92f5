"""Measures the classifier of commit messages on labelled sets, and its speed on repositories.

python -m benchmarks.fix_messages SET.csv... [--half tuning] [--speed REPOSITORY...]
"""

import argparse
import csv
import hashlib
import re
import subprocess
import time
from pathlib import Path
from statistics import fmean, median

from quality_gate.collectors.fixes.messages import Classifier

KEYWORDS = re.compile(r"\b(?:fix|fixes|fixed|bug|bugs|defect|patch)\b", re.I)


def half_of(message):
    """Depends on the text alone, so a message that is in two sets is in the same half of both."""
    return "held-out" if hashlib.sha256(message.encode()).digest()[0] % 2 else "tuning"


def read_labelled(path, half):
    with path.open(encoding="utf-8", newline="") as file:
        rows = [(row["message"], row["is_fix"].lower() in ("1", "true")) for row in csv.DictReader(file)]
    return [row for row in rows if half_of(row[0]) == half]


def scores(rows, is_fix):
    """Precision, recall and F1."""
    called = [label for message, label in rows if is_fix(message)]
    hits, fixes = sum(called), sum(label for _, label in rows)
    return hits / max(len(called), 1), hits / max(fixes, 1), 2 * hits / max(len(called) + fixes, 1)


def print_accuracy(paths, half):
    classifier = Classifier()
    print(f"| Set ({half} half) | Messages | Precision | Recall | F1 | F1 of keywords |\n|---|---|---|---|---|---|")
    table = []
    for path in paths:
        rows = read_labelled(path, half)
        table.append((*scores(rows, lambda text: classifier.read(text).fix), scores(rows, KEYWORDS.search)[2]))
        print(f"| {path.stem} | {len(rows)} | {' | '.join(f'{value:.3f}' for value in table[-1])} |")
    print(f"| Mean | | {' | '.join(f'{fmean(column):.3f}' for column in zip(*table, strict=True))} |\n")


def messages_of(repository):
    log = subprocess.run(["git", "log", "-z", "--format=%B"], cwd=repository, capture_output=True, check=True)
    return log.stdout.decode(errors="replace").split("\0")[:-1]


def print_speed(repositories):
    print("| Repository | Messages | Called fixes | CPU µs a message |\n|---|---|---|---|")
    for repository in repositories:
        messages, classifier = messages_of(repository), Classifier()
        seconds = []
        for _ in range(3):
            start = time.process_time()
            fixes = sum(bool(classifier.read(message).fix) for message in messages)
            seconds.append(time.process_time() - start)
        each = median(seconds) / len(messages) * 1e6
        print(f"| {repository.name} | {len(messages)} | {fixes / len(messages):.0%} | {each:.1f} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", type=Path, help="CSV files with the columns message and is_fix")
    parser.add_argument("--half", choices=("held-out", "tuning"), default="held-out")
    parser.add_argument("--speed", nargs="+", type=Path, default=[], metavar="REPOSITORY")
    arguments = parser.parse_args()
    if arguments.sets:
        print_accuracy(arguments.sets, arguments.half)
    if arguments.speed:
        print_speed(arguments.speed)


if __name__ == "__main__":
    main()
