import json
import random
from datetime import UTC, datetime, timedelta, timezone

import pytest

from quality_gate.collectors.fixes.messages import Classifier
from quality_gate.collectors.fixes.tracker import CitedIssue, read_tracker
from quality_gate.errors import UserError

HOUR = 3600
OPENED = int(datetime(2024, 3, 14, 15, 5, tzinfo=UTC).timestamp())
MIDNIGHT = OPENED - 15 * HOUR - 300
LATER = OPENED + 1000 * 24 * HOUR
ISO = "2024-03-14T15:05:00Z"


@pytest.fixture
def load(tmp_path):
    def load(*exports):
        paths = [tmp_path / f"export{index}" for index in range(len(exports))]
        for path, export in zip(paths, exports, strict=True):
            text = export if isinstance(export, str | bytes) else json.dumps(export)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_tracker(paths)

    return load


def judge(tracker, message, name="author-z", email="z@example.com", time=LATER):
    return tracker.judge(Classifier().read(message), name, email, time)


GH = {"number": 12, "id": "I_x", "labels": [{"name": "bug"}], "assignees": [{"login": "author-a"}], "createdAt": ISO}
REST = {"id": 9, "number": 12, "type": {"name": "Bug"}, "assignee": {"login": "author-a"}, "created_at": ISO}
EXPORTS = {
    "gh": [GH],
    "gh with a type": [GH | {"labels": [], "issueType": {"name": "Bug"}, "stateReason": "COMPLETED"}],
    "gh with a URL only": [GH | {"number": None, "url": "https://example.com/team/app/issues/12"}],
    "gh through a data frame": [GH | {"number": 12.0}],
    "GitLab CSV without usernames": 'IID,Assignee,Created At (UTC),Labels\n12,"B, Author A",2024-03-14 15:05:00,bug',
    "gh in Windows PowerShell": json.dumps([GH]).encode("utf-16"),
    "REST": [REST, {"number": 13, "pull_request": {"url": ""}}],
    "REST pages": f"[]\n{json.dumps([REST])}[]",
    "REST slurped": [[REST], []],
    "REST search": {"total_count": 1, "items": [REST]},
    "JSON lines with a BOM": f"\ufeff{json.dumps(GH)}\r\n{json.dumps(GH)}\r\n",
    "GitLab JSON": [
        {"id": 9, "iid": 12, "type": "ISSUE", "labels": ["type::bug"], "created_at": "2024-03-14T16:05:00.000+01:00"}
        | {"assignees": [{"username": "author-a", "name": "A"}]}
    ],
    "GitLab CSV": "Title,Issue ID,Assignee,Assignee Username,Created At (UTC),Labels\n"
    '"Two\nlines",12,"B, A","author-b, author-a",2024-03-14 15:05:00,"ui,bug"\n',
    "Bugzilla": '"Bug ID","Type","Assignee","Opened"\n12,"defect","a@example.com","2024-03-14 15:05:00 UTC"',
    "old Bugzilla": "bug_id,bug_severity,assigned_to,opendate\n12,major,author-a,2024-03-14 10:05:00 -0500\n",
    "spreadsheet": f"\ufeffOur issues\r\n\r\nNumber;Labels;Assignee;Created\r\n12;bug;author-a;{ISO}\r\n;;;\r\n",
}


@pytest.mark.parametrize("name", EXPORTS)
def test_every_export_tells_the_same(load, name):
    tracker = load(EXPORTS[name])
    assert len(tracker) == 1
    assert judge(tracker, "Keep order, #12") == CitedIssue("12", True, OPENED)
    assert judge(tracker, "Keep order (12)", "author-a", "a@example.com") == CitedIssue("12", True, OPENED)
    assert judge(tracker, "Keep order (12)") is None
    assert judge(tracker, "Fix #9 and #13") is None


def test_jira(load):
    header = "Summary,Issue key,Issue id,Issue Type,Assignee,Created,Labels,Labels\n"
    tracker = load(
        f"{header}One,APP-11,101,Bug,author-a,14/Mar/24 3:05 PM,,\nTwo,APP-12,102,Story,,,bug,\n"
        f"{header}Three,APP-13,103,Sub-task,,,ui,regression\n"
    )
    bug = CitedIssue("APP-11", True, OPENED + 12 * HOUR + 59)
    assert judge(tracker, "APP-11 keep order") == judge(tracker, "Keep order, #11", "author-a") == bug
    assert judge(tracker, "APP-12 fix order") == CitedIssue("APP-12", False, None)
    assert judge(tracker, "APP-13 keep order") == CitedIssue("APP-13", True, None)
    assert judge(tracker, "Fix #11, #101 and WEB-11") is None


def test_jira_json(load):
    fields = {"issuetype": {"name": "Bug"}, "created": "2024-03-14T16:05:00.000+0100", "assignee": None}
    tracker = load({"issues": [{"id": "101", "key": "APP-1", "fields": fields}]})
    assert judge(tracker, "APP-1 keep order") == CitedIssue("APP-1", True, OPENED)


@pytest.mark.parametrize(
    ("fields", "is_bug"),
    [
        *[({"labels": [name]}, True) for name in ("kind/bug", "C-bug", "Bug :beetle:", "🐛 Bug", "Type: Regression")],
        *[({"labels": [name]}, False) for name in ("enhancement", "type::feature", "not a bug", "Feature Request")],
        *[({"labels": [name]}, None) for name in ("debug", "area/crash-reporter", "feature::login", "help wanted")],
        ({}, None),
        ({"labels": ["docs", "bug"]}, True),
        ({"labels": ["bug"], "issueType": {"name": "Feature"}}, False),
        ({"labels": ["bug"], "stateReason": "NOT_PLANNED"}, None),
        ({"type": "Bug", "resolution": "Won't Fix"}, None),
        ({"severity": "enhancement"}, False),
    ],
)
def test_the_type_decides_or_leaves_the_verdict(load, fields, is_bug):
    tracker = load([{"number": 12} | fields])
    verdicts = [judge(tracker, message).is_fix for message in ("Fix order, #12", "Keep order, #12")]
    assert verdicts == ([True, False] if is_bug is None else [is_bug, is_bug])


def test_the_earliest_of_several_bugs_counts(load):
    tracker = load(
        f"id,type,created\n1,task,2020-01-01\n2,bug,\n3,bug,2025-01-01\n4,bug,{ISO}\n5,,2019-01-01\n",
    )
    assert judge(tracker, "Close #1 #2 #3 #4 #5") == CitedIssue("4", True, OPENED)
    assert judge(tracker, "Fix #5 #1")[:2] == ("1", False)


def test_an_issue_opened_after_the_commit_is_no_link(load):
    tracker = load(f"id,created\n1,{ISO}\n2,2024-03-14\n")
    assert [bool(judge(tracker, "#1", time=OPENED + step)) for step in (-1, 0)] == [False, True]
    assert [bool(judge(tracker, "#2", time=MIDNIGHT - 14 * HOUR + step)) for step in (-1, 0)] == [False, True]


@pytest.mark.parametrize(
    ("assignee", "name", "email", "linked"),
    [
        ("Á, Author", "author a", "x@example.com", True),
        ("A@Example.com", "x", "a@example.com", True),
        ("author-a", "x", "author-a@example.com", True),
        ("author-a", "x", "123+author-a@users.noreply.example.com", True),
        ("a@example.org", "x", "a@example.com", False),
        ("author-b", "author-a", "a@example.com", False),
        ("-", "", "", False),
    ],
)
def test_the_assignee_settles_a_doubtful_link(load, assignee, name, email, linked):
    tracker = load([{"number": 4711, "assignee": assignee}])
    assert bool(judge(tracker, "Keep order (4711)", name, email)) == linked


def opened(load, *dates):
    tracker = load("id,created\n" + "".join(f'{index},"{date}"\n' for index, date in enumerate(dates, 1)))
    return judge(tracker, "#1", time=2 * LATER).opened


@pytest.mark.parametrize(
    "date",
    [
        "2024-03-14",
        "2024/3/14",
        "14/03/2024",
        "3/14/24",
        "14.03.2024",
        "14-Mar-24",
        "Thursday, March 14, 2024",
        "45365",
    ],
)
def test_a_day_means_its_last_moment_anywhere(load, date):
    assert opened(load, date) == MIDNIGHT + 36 * HOUR - 1


@pytest.mark.parametrize(
    ("date", "later"), [("14/Mar/24 3:05\u202fPM", 0), ("2024-03-14 15:05 CST", 0), ("Mar 14, 2024 12:05 AM", -15)]
)
def test_a_time_with_no_sure_zone_means_the_last_zone(load, date, later):
    assert opened(load, date) == OPENED + (12 + later) * HOUR + 59


def test_other_rows_settle_the_order_of_day_and_month(load):
    assert opened(load, "01/02/2024", "13/02/2024") == opened(load, "01.02.2024") == opened(load, "2024-02-01")
    assert opened(load, "01/02/2024", "02/13/2024") == opened(load, "2024-01-02")


def test_any_zoned_moment_is_read_exactly(load):
    chance = random.Random(1)
    forms = ["%Y-%m-%dT%H:%M:%S%z", "%d/%b/%y %I:%M:%S %p %z", "%a, %d %b %Y %H:%M:%S %z", "%B %d, %Y %H:%M:%S%z"]
    for _ in range(200):
        moment = chance.randrange(10**9, 2 * 10**9)
        zone = timezone(timedelta(minutes=15 * chance.randrange(-48, 57)))
        assert opened(load, datetime.fromtimestamp(moment, zone).strftime(chance.choice(forms))) == moment


def test_a_later_export_replaces_an_earlier_one(load):
    tracker = load([GH, {"number": 13}], "id,type,created\n12,task,2024-03-14\n")
    assert (len(tracker), judge(tracker, "Fix #12").is_fix) == (2, False)


@pytest.mark.parametrize(
    ("export", "message"),
    [
        ("id,created\n1,01/01/2024\n2,01/02/2024\n", "line 3: '01/02/2024' could have the day or .* Write the dates"),
        ("id,created\n1,13/01/2024\n2,01/13/2024\n", "line 2: '13/01/2024' has the day first, but"),
        ("id,created\n1,2024-02-30\n", "line 2: '2024-02-30' is not a date"),
        ("id,created\n1,14/Okt/24\n", "is not a date"),
        ("id,created\n1,2020-01-01\n1,2024-01-01\n", "line 3: issue 1 comes twice"),
        ("id,type\n,bug\n", "line 2 has no issue number"),
        ("title,type\nOne,bug\n", "no column that identifies an issue"),
        ([{"id": "I_x", "title": "One"}], "entry 1 has no issue number.*--json number"),
        ([GH, 3], "entry 2 has no issue number"),
        ("[]", "holds no issues.*--state all"),
        ("", "is empty"),
        ('[{"number": 1}', "not valid JSON.*line 1"),
        pytest.param("[" * 100_000, "not valid JSON", id="deep"),
        (b'[{"title": "\xe9"}]', "not UTF-8"),
    ],
)
def test_bad_exports_get_a_message(load, export, message):
    with pytest.raises(UserError, match=message):
        load(export)


def test_the_address_of_another_repositorys_issue_is_doubtful(tmp_path):
    (tmp_path / "issues.json").write_text(json.dumps([GH]))
    tracker = read_tracker([tmp_path / "issues.json"], "App")
    links = [judge(tracker, f"Tune, see https://example.com/team/{name}/issues/12") for name in ("app", "lib")]
    assert links == [CitedIssue("12", True, OPENED), None]


def test_a_link_to_a_gitlab_work_item_is_read(load):
    tracker = load([{"iid": 9, "labels": ["bug"]}])
    assert judge(tracker, "Keep order\n\nSee https://gitlab.com/group/app/-/work_items/9").issue == "9"


def test_bugzillas_free_link_is_not_the_bugs_id(load):
    tracker = load({"bugs": [{"id": 12, "type": "defect", "summary": "s", "url": "https://example.org/a/b/issues/7"}]})
    assert judge(tracker, "Keep order, bug 12").is_fix
    assert judge(tracker, "Keep order, #7") is None
