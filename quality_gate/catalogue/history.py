"""Process metrics."""

from quality_gate.catalogue.metric import BOTH, FILE, FUNCTION, Level, Metric


def _plain(name: str, meaning: str, unit: str, phrase: str, levels: tuple[Level, ...] = FILE) -> Metric:
    return Metric(name, meaning, unit, "history", levels, phrase=phrase.replace("{", "{" + name))


def _total(name: str, meaning: str, unit: str, phrase: str, levels: tuple[Level, ...] = FILE) -> Metric:
    return _plain(name, meaning, unit, phrase, levels)._replace(grows=True)


def _last_year(name: str, unit: str, phrase: str) -> Metric:
    meaning = f"{name.capitalize()} in the 365 days up to the commit"
    return _plain(f"{name}_last_year", meaning, unit, f"{phrase} in the last year", BOTH)


def _weighted(name: str, meaning: str, *told_by: str, levels: tuple[Level, ...] = BOTH) -> Metric:
    return Metric(name, meaning, "weight", "history", levels, told_by=told_by)


def _time_ago(metric: Metric) -> Metric:
    return metric._replace(bad="low", when_worse="later")


def _of_fixes(metric: Metric) -> Metric:
    return metric._replace(counts_fixes=True)


_REVISIONS = ("revisions_last_year", "revisions")
_FIXES = ("fixes_last_year", "bug_fixes")
_OWN = (
    _total("revisions", "Commits that changed it, merges aside", "commits", "changed {:time/times}", BOTH),
    _of_fixes(_total("bug_fixes", "Fixes that changed its code", "fixes", "fixed {:time/times}", BOTH)),
    _total("authors", "People who changed it, bots aside", "people", "changed by {:person/people}", BOTH),
    _total("refactorings", "Commits that say they refactor it", "commits", "refactored {:time/times}"),
    _total("lines_added", "Lines added over all revisions", "lines", "{:line/lines} added"),
    _total("lines_deleted", "Lines deleted over all revisions", "lines", "{:line/lines} deleted"),
    _total("net_lines", "Lines added minus deleted (Kamei's Codechurn)", "lines", "{:line/lines} gained"),
    _total("churn", "Lines added plus lines deleted", "lines", "{:line/lines} changed"),
    _total("churn_max", "Largest churn of one revision", "lines", "up to {:line/lines} changed at once"),
    _plain("churn_mean", "Mean churn of a revision", "lines", "{} lines changed at a time"),
    _total("changeset_max", "Most files in one of its commits", "files", "changed in a commit of {:file/files}"),
    _plain("changeset_mean", "Mean files in its commits", "files", "changed in commits of {} files"),
    _time_ago(_total("age", "Time since its first commit", "weeks", "created {} weeks ago")),
    _time_ago(_total("weighted_age", "Mean age of the lines added to it", "weeks", "mostly written {} weeks ago")),
    _time_ago(_plain("days_since_change", "Time since its code changed", "days", "changed {:day/days} ago", BOTH)),
    _plain(
        "ownership", "Its commits by its main author", "percent", "changed by its main author {}% of the time"
    )._replace(bad="low"),
    _last_year("revisions", "commits", "changed {:time/times}"),
    _of_fixes(_last_year("fixes", "fixes", "fixed {:time/times}")),
    _last_year("authors", "people", "changed by {:person/people}"),
    _last_year("churn", "lines", "{:line/lines} changed"),
    _weighted("recent_revisions", "Changes to its code; recent, narrow commits count most", *_REVISIONS),
    _weighted("focused_revisions", "Changes to its code, each shared among all that it touched", *_REVISIONS),
    _weighted("tested_revisions", "Changes to its code that came with a change to a test", *_REVISIONS),
    _of_fixes(_weighted("recent_fixes", "Fixes; recent, narrow ones count most", *_FIXES)),
    _weighted("recent_authors", "Authors, each at the weight of their latest change", "authors_last_year", "authors"),
    _weighted("recent_churn", "Lines changed; recent, narrow commits count most", "churn_last_year"),
    _weighted("revision_density", "Recent changes for each 1,000 lines", *_REVISIONS, levels=FILE),
    _of_fixes(_weighted("fix_density", "Recent fixes for each 1,000 lines", *_FIXES, levels=FILE)),
    _weighted(
        "recent_activity",
        "Recent changes to its code, sweeps aside; a fix counts twice",
        *_FIXES,
        *_REVISIONS,
        levels=FUNCTION,
    ),
    _weighted("nearby_revisions", "Recent changes to the code on each side of it", levels=FUNCTION)._replace(
        phrase="beside code that changes a lot", of_neighbours=True
    ),
)

HISTORY_METRICS = (
    *_OWN,
    *(
        Metric(
            f"file_{own.name}",
            f"`{own.name}` of its file",
            own.unit,
            "history",
            FUNCTION,
            own.bad,
            grows=own.grows,
            counts_fixes=own.counts_fixes,
            of_file=own.name,
        )
        for own in _OWN
        if own.name in ("recent_fixes", "fix_density", "revision_density", "weighted_age")
    ),
)
