"""Which commits each event answers for."""

from contextlib import chdir

import pytest

from quality_gate.commands.ci.run import judge_event
from quality_gate.errors import UserError
from tests.commands.check.samples import nested
from tests.commands.ci.jobs import NO_COMMIT, TANGLE_LINE
from tests.support import branchy

MAIN, TOPIC, MERGE = "refs/heads/main", "refs/heads/topic", "refs/pull/7/merge"
AT_THE_HEADS_LINE = [("deep", TANGLE_LINE)]


def blocked(clone, env, base=None):
    with chdir(clone.path):
        check = judge_event(env, base, warn_only=False).check
    assert check["verdict"] == ("fail" if check["findings"] else "pass")
    return [(finding["function"], finding["line"]) for finding in check["findings"]]


def test_a_pull_request_is_judged_at_its_head(server):
    request = server.pull_request(server.topic(tangled=True))
    server.trial_merge(MERGE)
    clone, env = server.checkout(MERGE), server.github("pull_request", MERGE, pull_request=request)
    assert blocked(clone, env) == blocked(clone, env, "origin/main") == AT_THE_HEADS_LINE
    # A run that is repeated after the merge.
    clone.git("update-ref", "refs/remotes/origin/main", "HEAD")
    assert blocked(clone, env) == AT_THE_HEADS_LINE


def test_a_pull_request_does_not_answer_for_the_main_that_it_merged(server):
    server.topic(tangled=False)
    request = server.pull_request(server.merge("main"), base=server.start)
    assert blocked(server.checkout(TOPIC), server.github("pull_request", MERGE, pull_request=request)) == []


def test_a_fork_cannot_choose_its_own_base(server):
    tangled = server.topic(tangled=True)
    request = server.pull_request(server.on("topic", {"app/b.py": branchy()}))
    clone = server.checkout(TOPIC)
    clone.git("remote", "set-url", "origin", "https://github.example.com/fork/app")
    clone.git("update-ref", "refs/remotes/origin/main", tangled)
    assert blocked(clone, server.github("pull_request_target", MAIN, pull_request=request)) == AT_THE_HEADS_LINE


def test_a_head_that_was_not_fetched_is_never_a_pass(server):
    request = server.pull_request(server.topic(tangled=True))
    server.trial_merge(MERGE)
    clone, env = server.checkout(MAIN), server.github("pull_request_target", MAIN, pull_request=request)
    for base in (None, "origin/main"):
        with pytest.raises(UserError, match=f"git fetch origin {request['head']['sha']}"):
            blocked(clone, env, base)


def test_a_merge_queue_judges_its_own_entry(server):
    ahead = server.on("queue", {"app/ahead.py": nested("ahead", 9)}, "main")
    group = {"base_sha": ahead, "head_sha": server.on("queue", {"app/b.py": nested()})}
    env = server.github("merge_group", "refs/heads/queue", merge_group=group)
    assert blocked(server.checkout("refs/heads/queue"), env) == [("deep", 1)]


@pytest.mark.parametrize("tangled", [False, True])
def test_a_push_answers_for_its_own_commits_and_not_for_mains(server, tangled):
    before = server.on("topic", {"app/b.py": branchy()}, "release")
    server.merge("main", files={"app/c.py": nested(depth=12)} if tangled else {})
    clone, expected = server.checkout(TOPIC), [("deep", 1)] if tangled else []
    assert blocked(clone, server.push(TOPIC, before)) == expected
    assert blocked(clone, server.gitlab("push", TOPIC, COMMIT_BRANCH="topic", COMMIT_BEFORE_SHA=before)) == expected


def test_a_new_or_rewritten_branch_is_judged_from_the_default_branch(server):
    server.topic(tangled=True)
    clone = server.checkout(TOPIC)
    for env in (
        server.gitlab("web", TOPIC, COMMIT_BRANCH="topic"),
        server.gitlab("push", TOPIC, COMMIT_BRANCH="topic"),
    ):
        assert blocked(clone, env) == AT_THE_HEADS_LINE
    assert blocked(clone, server.push(TOPIC, NO_COMMIT)) == AT_THE_HEADS_LINE
    assert blocked(clone, server.push(TOPIC, "1" * 40)) == AT_THE_HEADS_LINE
    assert blocked(clone, server.github("workflow_dispatch", TOPIC)) == AT_THE_HEADS_LINE


def test_the_default_branch(server):
    clone = server.checkout(MAIN)
    assert blocked(clone, server.push(MAIN, server.start)) == [("theirs", 1)]
    assert blocked(clone, server.push(MAIN, NO_COMMIT)) == [("theirs", 1)]
    unnamed = server.github("push", MAIN, ref=MAIN, before=server.start, after="HEAD", repository={})
    assert blocked(clone, unnamed) == [("theirs", 1)]
    with pytest.raises(UserError, match="forced push"):
        blocked(clone, server.push(MAIN, "1" * 40))
    for name in ("workflow_dispatch", "schedule"):
        with pytest.raises(UserError, match="Give it a base"):
            blocked(clone, server.github(name, MAIN))
    assert blocked(clone, server.github("workflow_dispatch", MAIN), server.start) == [("theirs", 1)]
    assert blocked(clone, server.github("push", MAIN, ref=TOPIC, before=server.start, after=NO_COMMIT)) == []


def test_a_tag_answers_only_for_what_no_branch_has(server):
    server.git("tag", "-am", "Release", "v1", "release")
    server.git("tag", "v2", server.on("gone", {"app/b.py": nested(depth=12)}, "release"))
    server.git("switch", "-q", "main")
    server.git("branch", "-qD", "gone")
    clone = server.checkout("refs/tags/v1")
    assert blocked(clone, server.push("refs/tags/v1", NO_COMMIT)) == []
    assert blocked(clone, server.github("release", "refs/tags/v1")) == []
    assert blocked(clone, server.gitlab("push", "v1^{commit}", COMMIT_TAG="v1")) == []
    assert blocked(clone, server.push("refs/tags/v2", NO_COMMIT)) == [("deep", 1)]


@pytest.mark.parametrize("tangled", [False, True])
def test_a_merge_request_with_and_without_merged_results(server, tangled):
    head, ref = server.topic(tangled), "refs/merge-requests/7/merge"
    server.trial_merge(ref)
    clone, expected = server.checkout(ref), AT_THE_HEADS_LINE if tangled else []
    plain = {"MERGE_REQUEST_IID": "7", "MERGE_REQUEST_DIFF_BASE_SHA": server.start}
    merged = {
        "MERGE_REQUEST_SOURCE_BRANCH_SHA": head,
        "MERGE_REQUEST_TARGET_BRANCH_SHA": server.git("rev-parse", "main"),
    }
    assert blocked(clone, server.gitlab("merge_request_event", ref, **plain, **merged)) == expected
    assert blocked(clone, server.gitlab("merge_request_event", head, **plain, **dict.fromkeys(merged, ""))) == expected


def test_a_shallow_clone_is_refused(server):
    clone = server.checkout(MAIN, "--depth=1")
    clone.git("fetch", "-q", "origin", server.start)
    with pytest.raises(UserError, match="fetch-depth: 0"):
        blocked(clone, server.push(MAIN, server.start))


def test_no_job_or_a_damaged_event(server):
    with pytest.raises(UserError, match="no job of GitHub"):
        blocked(server, {})
    with pytest.raises(UserError, match="not an event"):
        blocked(server, server.github("push", MAIN))
