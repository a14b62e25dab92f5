import marshal
import random

import pytest

from quality_gate.collectors.fixes.messages import LONGEST_MESSAGE, Classifier, Reading
from quality_gate.errors import UserError

read = Classifier().read
HASH = "3f9a1c07be5d42e8a6b09c7d1e2f3a4b5c6d7e8f"
PULL = "Merge pull request #40 from author-a/{}\n\n{}"

FIXES = [
    "Fix the retry counter",
    "FIXED: the retry counter",
    "bugfixes for the queue",
    "fix(queue)!: keep the order",
    "fix(help): wrap doc comments",
    "[BUGFIX] Keep the order",
    "BUG: keep the order",
    "🐛 Keep the order",
    "🚑️ keep the order",
    ":bug: keep the order",
    "🔥 fix: keep the order",
    "queue: plug a memory leak",
    "queue: avoid a use-after-free",
    "queue: prevent a second flush",
    "PROJ-12. Queue does not flush on close",
    "Queue doesn\u2019t flush on close",
    "Add missing bounds check",
    "Close the socket properly",
    'Revert "Add a cache"',
    "Fix crash on a typo in the config",
    "Fix the retry counter and update docs",
    "Fix whitespace handling in headers",
    "Fix link extraction",
    "Fix the mypy plugin for generic models",
    "Fix the fixed-size buffer",
    f"Keep the order\n\nFixes: {HASH[:12]} (Add a cache)",
    "Keep the order\n\nThis fixes the export.",
    "Release the buffer (#7)\n\nMotivation:\n\nWe leak it when a write fails.\n\nResult:\n\nNo more leaks",
    "http: keep the port on redirect\n\nReported-by: author-b\nFixes #12\nCloses #13",
    "Fix the order (#7)\n\n* add a test\n* fix typo",
    PULL.format("order", "Fix the order"),
    PULL.format("bugfix/order", "Keep the order"),
    "Merge branch 'hotfix/order'",
]
OTHERS = [
    "",
    "Add a prefix to fixtures",
    "Add fix_url to errors.py",
    "Use a fixed-size buffer",
    "Explain the limit, this is not a bug",
    "Won't fix: the old importer",
    "Add logistic regression",
    "Update the bug report template",
    "Broke up the parser",
    "Fix typo in the queue",
    "Fix comments",
    "Fix compiler warnings",
    "Fix pyright type errors",
    "mypy: fix the queue",
    "Add missing type hints",
    "[pre-commit.ci] auto fixes from pre-commit.com hooks",
    "Fix broken link in README.md",
    "Whitespace fixes",
    "fix: typo",
    "docs: fix the crash example",
    "feat: recover from crashes",
    "✨ Report a deadlock",
    "refactor(queue): fix names",
    "Add a cache\n\nFixes #123",
    "Add a cache, fixes #123",
    "Support proxies\n\nCloses #123",
    "Cache pages (#7)\n\n* cache pages\n\n* fix review comments\n\n* fix crash in tests",
    f"Cache pages (#7)\n\n* cache pages\n\n* Revert a try\n\nThis reverts commit {HASH}.",
    "Version 1.4.0\n\n- fix a crash\n- fix a leak\n- fix a race",
    'Revert "Revert "Add a cache""',
    "Remove the flag as it doesn't matter",
    "Merge branch 'main' into fix-order",
    "Merge branch 'fix-typo'",
    PULL.format("fix-order", "Add a cache"),
]


@pytest.mark.parametrize("message", FIXES)
def test_fixes(message):
    assert read(message).fix


@pytest.mark.parametrize("message", OTHERS)
def test_other_work(message):
    assert read(message).fix == ""


def test_reasons_are_plain():
    messages = ("Fix it", "Revert the cache", "fix: order", "Stop a leak", "Stop an infinite loop")
    assert [read(message).fix for message in messages] == [
        "says 'fix'",
        "reverts a commit",
        "is marked as a fix",
        "says 'leak'",
        "says 'infinite loop'",
    ]


@pytest.mark.parametrize(
    "message",
    [
        "\n Keep the order \r\n\r\nBecause.\r\n",
        PULL.format("order", "Keep the order"),
        "Merge pull request #40 in TEAM/app from order to main\n\nKeep the order",
        "Merge branch 'order' into 'main'\n\nKeep the order\n\nSee merge request team/app!40",
        "Merged in order (pull request #40)\n\nKeep the order\n\nApproved-by: author-b",
        'Merge "Keep the order" into main',
        "Merged PR 40: Keep the order",
        "Auto merge of #40 - author-a:order, r=author-b\n\nKeep the order",
        "Merge #40\n\n40: Keep the order r=author-b a=author-a",
    ],
)
def test_title(message):
    assert read(message).title == "Keep the order"


def test_a_plain_merge_keeps_its_subject():
    assert read("Merge branch 'order'\n\n* order:\n  fix a crash")[:4] == ("", False, False, "Merge branch 'order'")


@pytest.mark.parametrize(
    ("message", "issues", "doubtful"),
    [
        ("Keep order (#12), see #13 and #12", ("12", "13"), ()),
        ("Keep order, GH-12", ("12",), ()),
        ("Bug 0012 - keep order", ("12",), ()),
        ("Keep order [ticket:12]", ("12",), ()),
        ("Keep order, bug12", ("12",), ()),
        ("Keep order\n\nhttps://example.com/team/app/-/issues/12#note_5", ("app#12",), ()),
        ("Keep order\n\nhttps://example.com/show_bug.cgi?id=12", ("12",), ()),
        ("PROJ-12: keep order\n\nhttps://example.com/browse/A2B-7", ("PROJ-12", "A2B-7"), ()),
        ("Keep order (4711)", (), ("4711",)),
        ("Keep order, see team/other#12", (), ("12",)),
        (PULL.format("4711-order", "Keep order\n\nCloses #12"), ("12",), ("4711",)),
        ("Use UTF-8, SHA-256 and &#36; in 1.12.30 on 2024-01-31 for CVE-2024-1234, 50% of #12ab34", (), ()),
    ],
)
def test_issues(message, issues, doubtful):
    assert read(message)[4:6] == (issues, doubtful)


@pytest.mark.parametrize(
    ("body", "blames"),
    [
        (f'Fixes: {HASH[:12].upper()} ("Add a cache")', (HASH[:12],)),
        (f"This reverts commit {HASH}, reversing\nchanges made to {HASH[::-1]}.", (HASH,)),
        (f"Ünïcode. A regression introduced in\n{HASH[:7]}.", (HASH[:7],)),
        (f"Broken by https://example.com/team/app/commit/{HASH}", (HASH,)),
        (f"Commit {HASH[:9]} (Add a cache, 2020-01-01) broke it.", (HASH[:9],)),
        (f"Fixes: {HASH}{HASH[:24]}", (HASH + HASH[:24],)),
        (f"Use the helper introduced in {HASH}.", ()),
        (f"Use the error handling added in {HASH}.", ()),
        (f"It passes if we revert {HASH}.", ()),
        ("Slowness caused by 10000000 rows.", ()),
    ],
)
def test_blames(body, blames):
    assert read(f"Keep the order\n\n{body}").blames == blames


def test_cherry_pick_names_the_first_source():
    message = f"Fix it\n\n(cherry picked from commit {HASH})\n(cherry picked from commit {HASH[::-1]})"
    assert read(message)[6:] == ((), HASH)


@pytest.mark.parametrize(
    ("message", "refactoring", "reformat"),
    [
        ("refactor(queue): one loop", True, False),
        ("♻️ One loop", True, False),
        ("Extract the retry loop", True, False),
        ("Run black on the crawler (#12)", False, True),
        ("style: cargo fmt", False, True),
        ("Apply clang-format to the drivers", False, True),
        ("Remove trailing whitespace", False, True),
        ("Reformat the parser", False, True),
        ("Reformat the parser and add a cache", False, False),
        ("Fix whitespace handling", False, False),
        ("Fix format", False, False),
        ("Add a black theme", False, False),
    ],
)
def test_refactorings_and_reformats(message, refactoring, reformat):
    assert read(message)[1:3] == (refactoring, reformat)


def test_configured_patterns_overrule_the_rules():
    classifier = Classifier((r"\bbehebt\b", "修复"), ("tippfehler", "^wip"))
    assert classifier.read("BEHEBT den Absturz").fix == "matches a configured pattern"
    assert classifier.read("修复崩溃").fix
    assert classifier.read("Fix the order").fix
    assert not classifier.read("Behebt einen Tippfehler").fix
    assert not classifier.read("WIP fix the order").fix


def test_a_bad_pattern_is_named():
    with pytest.raises(UserError, match=r"'\(open' is not a regular expression"):
        Classifier(("(open",))


def test_a_huge_message_keeps_its_title_and_trailers():
    reading = read("Keep order\n\n" + "log line\n" * LONGEST_MESSAGE + f"Fixes: {HASH}\nCloses #12")
    assert (reading.title, reading.blames, reading.issues) == ("Keep order", (HASH,), ("12",))


def test_any_message_gives_a_reading_that_can_be_cached():
    chance = random.Random(1)
    pieces = [*" ".join(FIXES + OTHERS).split(" "), "\n", "\r", "\0", "\udc80", "İ", "#", ":", "(", HASH]
    for _ in range(3000):
        message = chance.choice(["", " "]).join(chance.choices(pieces, k=chance.randrange(30)))
        reading = read(message)
        assert Reading(*marshal.loads(marshal.dumps(tuple(reading)))) == reading
        assert "\n" not in reading.title
        assert all(commit in message.lower() for commit in reading.blames)
        assert not set(reading.issues) & set(reading.doubtful_issues)
