"""When each commit of the first-parent line landed."""

import numpy as np

from quality_gate.collectors.history.commits.timeline import History


class Mainline:
    """The first-parent commits, each with the time by which it had surely landed."""

    def __init__(self, history: History) -> None:
        self.commits = history.graph.mainline
        landed = np.array([history.commits[commit].landed for commit in self.commits], dtype=np.int64)
        # One wrong clock must not move a cut: no commit landed later than one that follows it.
        self.times = np.minimum.accumulate(landed[::-1])[::-1]

    def last_by(self, moment: int) -> int | None:
        position = int(np.searchsorted(self.times, moment, "right"))
        return self.commits[position - 1] if position else None

    def time_of(self, commit: int) -> int:
        return int(self.times[np.searchsorted(self.commits, commit)])
