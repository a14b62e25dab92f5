"""Which code got better or worse since the baseline. It needs nothing of the baseline's commit, which may be gone."""

from collections.abc import Iterator

from quality_gate.analysis.gate.accepted import Acceptance, engine_notice
from quality_gate.analysis.gate.units import Unit, units_of
from quality_gate.analysis.gate.verdict import Metrics, tangle
from quality_gate.analysis.gate.versions import Version
from quality_gate.analysis.gate.wording import is_bound, values
from quality_gate.analysis.report import is_within
from quality_gate.analysis.snapshot import Snapshot
from quality_gate.results.report import Movement, SinceBaseline
from quality_gate.storage.baseline import Baseline, short_fingerprint


def since_baseline(baseline: Baseline, snapshot: Snapshot, folder: str) -> tuple[SinceBaseline, list[str]]:
    """The largest movements first, and notices."""
    notice = engine_notice(baseline, snapshot.engines["lizard"])
    moved = [] if notice else list(_movements(baseline, snapshot, folder))
    moved.sort(key=lambda entry: (-abs(entry[0]), entry[1]["path"], entry[1]["line"]))
    since = SinceBaseline(
        commit=baseline.about["commit"],
        date=baseline.about["date"],
        better=[movement for change, movement in moved if change < 0],
        worse=[movement for change, movement in moved if change > 0],
    )
    notices = [notice] if notice else []
    if baseline.about["history"] == "shallow" and snapshot.history.state != "shallow":
        notices.append("The baseline is of a shallow clone, so its history was not used. Renew it in a full one.")
    return since, notices


def _movements(baseline: Baseline, snapshot: Snapshot, folder: str) -> Iterator[tuple[float, Movement]]:
    acceptance = Acceptance(baseline)
    for file in snapshot.files:
        if not is_within(file.path, folder):
            continue
        units = units_of(Version(file.path, "", file.measurement))
        still_here = {short_fingerprint(unit.function.fingerprint) for unit in units}
        records = baseline.accepted_in(file.path)
        edited = {record.name: record.metrics for record in records if record.fingerprint not in still_here}
        for unit in units:
            if not (bound := acceptance.bound(unit)):
                continue
            is_listable = any(unit.metrics[name] > most for name, most in bound.items())
            before = acceptance.of(unit) if is_listable else edited.get(unit.function.name)
            if before is None:
                continue
            change = tangle(unit.metrics) - tangle(before)
            # A function that was misread in part has not improved, and one over a bound has passed what it was.
            if change >= 0 or is_bound(before) or file.measurement.status == "analysed":
                yield max(change, 1) if is_bound(before) else change, _movement(unit, before)


def _movement(unit: Unit, before: Metrics) -> Movement:
    return Movement(
        path=unit.version.path,
        function=unit.name,
        line=unit.function.start,
        before="simple, or not there" if is_bound(before) else values(before),
        after=values(unit.metrics),
    )
