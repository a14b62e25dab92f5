"""Which code got better or worse since the baseline. It needs nothing of the baseline's commit, which may be gone."""

from collections.abc import Callable, Iterator

from quality_gate.baseline.accepted import Acceptance
from quality_gate.baseline.file import Baseline, short_fingerprint
from quality_gate.changes.units import Unit, units_of
from quality_gate.changes.verdict import Metrics, is_bound, tangle, values
from quality_gate.changes.versions import Version
from quality_gate.ranking.snapshot import Snapshot
from quality_gate.results.report import Movement, SinceBaseline


def since_baseline(
    baseline: Baseline, snapshot: Snapshot, covers: Callable[[str], bool]
) -> tuple[SinceBaseline, list[str]]:
    """The largest movements first, and notices."""
    moved = list(_movements(baseline, snapshot, covers))
    moved.sort(key=lambda entry: (-abs(entry[0]), entry[1]["path"], entry[1]["line"]))
    since = SinceBaseline(
        commit=baseline.about["commit"],
        date=baseline.about["date"],
        better=[movement for change, movement in moved if change < 0],
        worse=[movement for change, movement in moved if change > 0],
    )
    notices = []
    if baseline.about["history"] == "shallow" and snapshot.history.state != "shallow":
        notices.append("The baseline is of a shallow clone, so its history was not used. Renew it in a full one.")
    return since, notices


def _movements(
    baseline: Baseline, snapshot: Snapshot, covers: Callable[[str], bool]
) -> Iterator[tuple[float, Movement]]:
    acceptance = Acceptance(baseline)
    for file in (file for file in snapshot.files if covers(file.path)):
        units = units_of(Version(file.path, "", file.measurement))
        still_here = {short_fingerprint(unit.function.fingerprint) for unit in units}
        records = baseline.accepted_in(file.path)
        # A new overload can take the name of a function that is as complex as ever.
        complex_ones = (unit for unit in units if _is_listable(unit, acceptance))
        still_here |= {record.fingerprint for record in map(acceptance.named, complex_ones) if record}
        edited = {record.name: record.metrics for record in records if record.fingerprint not in still_here}
        for unit in units:
            if before := acceptance.of(unit) if _is_listable(unit, acceptance) else edited.get(unit.function.name):
                yield _change(unit, before), _movement(unit, before)


def _is_listable(unit: Unit, acceptance: Acceptance) -> bool:
    return any(unit.metrics[name] > most for name, most in (acceptance.bound(unit) or {}).items())


def _change(unit: Unit, before: Metrics) -> float:
    change = tangle(unit.metrics) - tangle(before)
    if is_bound(before):
        return max(change, 1)
    # What could be read only in part has not improved.
    return change if unit.version.measurement.status == "analysed" else max(change, 0)


def _movement(unit: Unit, before: Metrics) -> Movement:
    return Movement(
        path=unit.version.path,
        function=unit.name,
        line=unit.function.start,
        before="simple, or not there" if is_bound(before) else values(before),
        after=values(unit.metrics),
    )
