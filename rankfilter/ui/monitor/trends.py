"""The Monitor's charts. They are plain Vega-Lite, since Altair takes longer to check one than to draw it."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime, timedelta, tzinfo
from statistics import mean
from typing import Any

import pandas as pd
import streamlit as st

from rankfilter.decisions.funnel import EMBEDDING_BINS, STAGES
from rankfilter.domain.records import ANSWERED
from rankfilter.monitor.totals import Totals, over_time
from rankfilter.stats.measures import ratio
from rankfilter.store.traffic import Watched
from rankfilter.support.text import shorten

_TIME_FORMATS = {"minute": "%H:%M", "hour": "%d %b, %H:00", "day": "%d %b %Y"}
_COLOURS = ["#1a87a0", "#e69f00", "#8e6bbf", "#15904b", "#d55e00", "#808495", "#cc79a7", "#56b4e9"]

Read = Callable[[Totals], Mapping[str, float]]


def show(watched: Sequence[Watched], zone: tzinfo) -> None:
    unit, periods = over_time(watched, zone)
    charts: list[tuple[str, Read, dict[str, Any]]] = [
        ("Survivors of each stage, as a share of the hits", _survivors, _lines()),
        (
            "Mean seconds in each stage",
            lambda t: {s: mean(t.seconds[s]) for s in STAGES if s in t.seconds},
            _bars(".2~f"),
        ),
        ("Embedding scores of what passes the rules", _embedding, _heat()),
        (
            "The judge's scores",
            lambda t: {str(n): ratio(t.judge[n], t.judge.total()) for n in range(11)},
            _heat(),
        ),
        ("Unjudged, scored from the cache, and overridden", lambda t: t.shares, _lines()),
        ("Provider failures", _failures, _bars(",d")),
        (
            "New scores, by the model that served",
            lambda t: {shorten(m, 40): n for m, n in t.served.items()},
            _bars(",d"),
        ),
        ("Tokens", lambda t: {"in": t.usage.prompt_tokens, "out": t.usage.completion_tokens}, _bars(",d")),
    ]
    for start in range(0, len(charts), 2):
        for column, (title, read, spec) in zip(st.columns(2, gap="large"), charts[start:], strict=False):
            with column:
                st.markdown(f"**{title}**")
                _chart(unit, periods, read, spec)


def _chart(unit: str, periods: Mapping[datetime, Totals], read: Read, spec: dict[str, Any]) -> None:
    format_, first = _TIME_FORMATS[unit], min(periods)
    step = timedelta(**{f"{unit}s": 1})
    labels = [(first + n * step).strftime(format_) for n in range((max(periods) - first) // step + 1)]
    rows = [
        (start.strftime(format_), name, value)
        for start, totals in periods.items()
        for name, value in read(totals).items()
    ]
    data = pd.DataFrame(rows, columns=["when", "series", "value"]).dropna()
    if not data["value"].any():
        st.caption("None in this period.")
        return
    when = {
        "field": "when",
        "type": "ordinal",
        "title": None,
        "scale": {"domain": labels},
        "axis": {"labelAngle": 0, "labelOverlap": True, "labelSeparation": 12},
    }
    encoding = spec["encoding"] | {"x": when}
    if set(series := list(data["series"].unique())) <= set(STAGES):  # a stage has one colour in both charts
        encoding["color"] = _series() | {
            "scale": {"range": [_COLOURS[STAGES.index(name)] for name in series]}
        }
    st.vega_lite_chart(data, spec | {"encoding": encoding}, height=230)


def _survivors(totals: Totals) -> dict[str, float]:
    counts = totals.survivors
    return {
        stage: ratio(counts[stage], counts["gather"])
        for stage in STAGES[1:]
        if stage not in ("teach", "read") or stage in totals.seconds
    }


def _embedding(totals: Totals) -> dict[str, float]:
    counts = totals.embedding
    return {
        f"{place / EMBEDDING_BINS:.1f}": ratio(counts[place] + counts[place + 1], counts.total())
        for place in range(0, EMBEDDING_BINS, 2)
    }


def _failures(totals: Totals) -> Counter[str]:
    return Counter(name for name, state in totals.answers.elements() if state not in ANSWERED)


def _value(format_: str) -> dict[str, Any]:
    axis = {"format": format_, "minExtent": 40} | ({"tickMinStep": 1} if format_ == ",d" else {})
    return {"field": "value", "type": "quantitative", "title": None, "axis": axis}


def _series() -> dict[str, Any]:
    return {
        "field": "series",
        "type": "nominal",
        "sort": None,
        "title": None,
        "legend": {"orient": "bottom", "labelLimit": 300},
    }


def _lines() -> dict[str, Any]:
    share = _value(".0%") | {"scale": {"domain": [0, 1]}}
    return {
        "mark": {"type": "line", "point": {"size": 60}, "tooltip": True},
        "encoding": {"y": share, "color": _series() | {"scale": {"range": _COLOURS}}, "shape": _series()},
    }


def _bars(format_: str) -> dict[str, Any]:
    return {
        "mark": {"type": "bar", "tooltip": True},
        "encoding": {"y": _value(format_), "color": _series() | {"scale": {"range": _COLOURS}}},
    }


def _heat() -> dict[str, Any]:
    share = {
        "field": "value",
        "type": "quantitative",
        "title": "Share",
        "legend": {"format": ".0%"},
        "scale": {"range": [0.03, 1]},
    }
    score = {
        "field": "series",
        "type": "ordinal",
        "title": None,
        "sort": None,
        "scale": {"reverse": True},
        "axis": {"minExtent": 40},
    }
    return {
        "mark": {"type": "rect", "color": _COLOURS[0], "tooltip": True},
        "encoding": {"y": score, "opacity": share},
    }
