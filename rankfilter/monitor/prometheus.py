"""The stored runs, as Prometheus' text."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate

from prometheus_client import CollectorRegistry, generate_latest
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
    SummaryMetricFamily,
)
from prometheus_client.registry import Collector

from rankfilter.decisions.funnel import EMBEDDING_BINS
from rankfilter.monitor.alerts import NAMES, alerts
from rankfilter.monitor.totals import Totals
from rankfilter.sources.providers import registry
from rankfilter.store import Store

Counts = Mapping[tuple[str, ...], float]


def as_text(store: Store, further: Sequence[Metric] = ()) -> str:
    """Return the stored runs' metrics, and any `further` ones, in Prometheus' text format."""
    own = CollectorRegistry()
    own.register(_Stored(store, further))
    return generate_latest(own).decode()


class _Stored(Collector):
    def __init__(self, store: Store, further: Sequence[Metric]) -> None:
        self._store, self._further = store, further

    def collect(self) -> Iterator[Metric]:
        yield from self._further
        store = self._store
        watched = store.traffic.watch(store.runs.between())
        origins = {
            origin: Totals.of(each for each in watched if each.run.origin == origin)
            for origin in sorted({each.run.origin for each in watched})
        }
        for name, (meaning, labels, read) in _COUNTERS.items():
            counter = CounterMetricFamily(f"rankfilter_{name}", meaning, labels=["origin", *labels])
            for origin, totals in origins.items():
                for values, count in read(totals).items():
                    counter.add_metric([origin, *values], count)
            yield counter

        times = SummaryMetricFamily(
            "rankfilter_stage_seconds", "Time in each stage", labels=["origin", "stage"]
        )
        embedding, judge = (
            HistogramMetricFamily(f"rankfilter_{name}_score", meaning, labels=["origin"])
            for name, meaning in (("embedding", "Of what passed the rules"), ("judge", "Of what was judged"))
        )
        for origin, totals in origins.items():
            for stage, seconds in totals.seconds.items():
                times.add_metric([origin, stage], len(seconds), sum(seconds))
            bounds = [(place + 1) / EMBEDDING_BINS for place in range(EMBEDDING_BINS)]
            embedding.add_metric([origin], _buckets(totals.embedding, bounds), None)
            points = sum(score * count for score, count in totals.judge.items())
            judge.add_metric([origin], _buckets(totals.judge, list(map(float, range(11)))), points)
        yield from (times, embedding, judge)

        firing = Counter(alert.name for alert in alerts(store, watched))
        gauge = GaugeMetricFamily("rankfilter_alerts", "Alerts on the latest runs", labels=["alert"])
        for name in NAMES:
            gauge.add_metric([name], firing[name])
        yield gauge
        yield CounterMetricFamily(
            "rankfilter_label_events", "Entries in the label log", store.labels.last_id()
        )


def _buckets(counts: Counter[int], bounds: list[float]) -> list[tuple[str, float]]:
    """Return a histogram's cumulative buckets, from the count in each bin and the bins' upper bounds."""
    below = accumulate(counts[place] for place in range(len(bounds)))
    return [*zip(map(str, bounds), below, strict=True), ("+Inf", counts.total())]


def _by(counts: Mapping[str, float]) -> Counts:
    """Return counts keyed by tuples of label values, for a counter that has one label."""
    return {(name,): count for name, count in counts.items()}


def _answers(totals: Totals) -> Counts:
    """Return the number of answers by provider and state.

    Files and collections share the name "local", since their own names would make series without end.
    """
    providers, counts = registry.names(), Counter[tuple[str, ...]]()
    for (name, state), count in totals.answers.items():
        counts[name if name in providers else "local", state] += count
    return counts


# Each counter's help text, its labels besides the origin, and how its values are read from the totals.
_COUNTERS: dict[str, tuple[str, list[str], Callable[[Totals], Counts]]] = {
    "runs": ("Runs that have ended", ["status"], lambda totals: _by(totals.statuses)),
    "survivors": ("Candidates that passed each stage", ["stage"], lambda totals: _by(totals.survivors)),
    "provider_answers": ("How providers answered", ["provider", "state"], _answers),
    "unjudged": ("Candidates left without a judge's score", [], lambda totals: {(): totals.unjudged}),
    "judgments": ("New scores, by the model that served", ["model"], lambda totals: _by(totals.served)),
    "judgment_cache_hits": ("Scores that came from the cache", [], lambda totals: {(): totals.cached}),
    "llm_requests": ("Requests to the LLM", [], lambda totals: {(): totals.usage.requests}),
    "llm_fallbacks": (
        "Requests that a fallback model answered",
        [],
        lambda totals: {(): totals.usage.fallbacks},
    ),
    "llm_tokens": (
        "Tokens that the endpoint reported",
        ["kind"],
        lambda totals: _by(
            {"prompt": totals.usage.prompt_tokens, "completion": totals.usage.completion_tokens}
        ),
    ),
    "decisions_reviewed": ("Decisions that a reviewer labelled", [], lambda totals: {(): totals.labelled}),
    "decisions_overridden": (
        "Decisions that a reviewer reversed",
        [],
        lambda totals: {(): totals.overridden},
    ),
}
