"""Adding runs up: all of them, or those of each hour or day."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta, tzinfo

from rankfilter.domain.records import Usage
from rankfilter.stats.measures import ratio
from rankfilter.store.traffic import Watched


@dataclass
class Totals:
    """A Totals holds the counts, times and token usage of several runs, added up."""

    statuses: Counter[str] = field(default_factory=Counter)
    survivors: Counter[str] = field(default_factory=Counter)
    seconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    embedding: Counter[int] = field(default_factory=Counter)  # by bin
    judge: Counter[int] = field(default_factory=Counter)
    answers: Counter[tuple[str, str]] = field(default_factory=Counter)  # by source and state
    served: Counter[str] = field(default_factory=Counter)
    usage: Usage = field(default_factory=Usage)
    unjudged: int = 0
    cached: int = 0
    labelled: int = 0
    overridden: int = 0

    @classmethod
    def of(cls, watched: Iterable[Watched]) -> "Totals":
        totals = cls()
        for each in watched:
            totals.statuses[each.run.status] += 1
            totals.answers.update((report.name, report.state) for report in each.reports)
            totals.labelled += each.labelled
            totals.overridden += each.overridden
            if each.usage.requests:
                totals.usage += each.usage
            for stage, seconds in each.seconds.items():
                totals.seconds[stage].append(seconds)
            if tally := each.tally:
                totals.survivors.update(tally.survivors)
                totals.embedding.update(dict(enumerate(tally.embedding)))
                totals.judge.update(dict(enumerate(tally.judge)))
                totals.served.update(tally.served)
                totals.unjudged += tally.unjudged
                totals.cached += tally.cached
        return totals

    @property
    def shares(self) -> dict[str, float]:
        """Return the shares of unjudged candidates, of cached scores, and of overridden decisions."""
        return {
            "unjudged": ratio(self.unjudged, self.survivors["embed"]),
            "from the cache": ratio(self.cached, self.cached + self.served.total()),
            "overridden": ratio(self.overridden, self.labelled),
        }


def over_time(watched: Sequence[Watched], zone: tzinfo) -> tuple[str, dict[datetime, Totals]]:
    """Return the unit that suits the runs' span, and the totals of each minute, hour or day that has a run.

    The runs must be given latest first.
    """
    span = watched[0].run.started_at - watched[-1].run.started_at
    if span < timedelta(hours=1):
        unit = "minute"
    elif span < timedelta(days=3):
        unit = "hour"
    else:
        unit = "day"
    groups = defaultdict(list)
    for each in reversed(watched):
        at = each.run.started_at.astimezone(zone)
        hour = 0 if unit == "day" else at.hour
        minute = at.minute if unit == "minute" else 0
        groups[at.replace(hour=hour, minute=minute, second=0, microsecond=0)].append(each)
    return unit, {start: Totals.of(some) for start, some in groups.items()}
