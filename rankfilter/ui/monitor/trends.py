"""The Monitor's charts, each with advice on what to do about it.

They are written as plain Vega-Lite, since Altair takes longer to check a chart than to draw it.
"""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime, timedelta, tzinfo

import pandas as pd
import streamlit as st

from rankfilter.monitor.totals import Totals, over_time
from rankfilter.stats.measures import ratio
from rankfilter.store.traffic import Watched

_TIME_FORMATS = {"minute": "%H:%M", "hour": "%d %b, %H:00", "day": "%d %b %Y"}


def show(watched: Sequence[Watched], zone: tzinfo) -> None:
    """Chart the share of hits kept, the share of decisions overridden and the tokens used, over time."""
    unit, periods = over_time(watched, zone)
    charts: list[tuple[str, str, Callable[[Totals], float], str]] = [
        (
            "Hits that passed the filter",
            "If this falls, open a recent run and read why its sources were dropped.",
            lambda totals: ratio(totals.survivors["decide"], totals.survivors["gather"]),
            ".0%",
        ),
        (
            "Decisions that reviewers overrode",
            "If this rises, tune the judge in Calibrate.",
            lambda totals: totals.shares["overridden"],
            ".0%",
        ),
        (
            "Tokens",
            "To spend fewer, set a budget or a second opinion in Calibrate.",
            lambda totals: totals.usage.prompt_tokens + totals.usage.completion_tokens,
            ",d",
        ),
    ]
    for column, (title, advice, read, number_format) in zip(st.columns(3, gap="large"), charts, strict=True):
        with column:
            st.markdown(f"**{title}**")
            _chart(unit, {start: read(totals) for start, totals in periods.items()}, number_format, advice)


def _chart(unit: str, values: Mapping[datetime, float], number_format: str, advice: str) -> None:
    """Draw a bar for each period with the advice below, or only a note if every value is zero or missing."""
    time_format = _TIME_FORMATS[unit]
    first = min(values)
    step = timedelta(**{f"{unit}s": 1})
    data = pd.DataFrame({"when": [start.strftime(time_format) for start in values], "value": values.values()})
    if not data["value"].any():
        st.caption("None in this period.")
        return
    # The axis lists every period, so that one without a run shows as a gap.
    labels = [(first + n * step).strftime(time_format) for n in range((max(values) - first) // step + 1)]
    when = {
        "field": "when",
        "type": "ordinal",
        "title": None,
        "scale": {"domain": labels},
        "axis": {"labelAngle": 0, "labelOverlap": True, "labelSeparation": 12},
    }
    value = {"field": "value", "type": "quantitative", "title": None, "axis": {"format": number_format}}
    mark = {"type": "bar", "color": "#1a87a0", "tooltip": True}
    st.vega_lite_chart(data.dropna(), {"mark": mark, "encoding": {"x": when, "y": value}}, height=200)
    st.caption(advice)
