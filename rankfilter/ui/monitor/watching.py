"""The Monitor's alerts and figures."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime, time, timedelta

import streamlit as st

from rankfilter.audits import audit
from rankfilter.decisions.pool import Pool
from rankfilter.domain.records import WHOLE_RUN, Run, SourceReport
from rankfilter.monitor.alerts import FEWEST, RECENT, Alert, alerts
from rankfilter.monitor.totals import Totals
from rankfilter.store.traffic import Watched
from rankfilter.support.text import counted, shorten
from rankfilter.ui.monitor import trends
from rankfilter.ui.shell import access, markup, session
from rankfilter.ui.shell.markup import tag
from rankfilter.ui.widgets import calibrate_steps, words

_MOST_RUNS = 1_000
_PERIODS = {"24 hours": 1, "7 days": 7, "30 days": 30, "A year": 365}
_MOST_SOURCES = 15


def show() -> None:
    """Draw the filters, and show the alerts, totals, charts and sources of the runs that match them."""
    store = session.workspace().store
    zone = session.time_zone()
    origins = [origin for origin in words.ORIGINS if origin != "import"]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        period = st.segmented_control(
            "Period", list(_PERIODS), default="30 days", required=True, key="period", bind="query-params"
        )
        last_day = st.date_input(
            "Ending on",
            None,
            max_value="today",
            width=150,
            help="Empty: now.",
            key="until",
            bind="query-params",
        )
        origin = st.selectbox(
            "Runs from",
            origins,
            None,
            words.ORIGINS.__getitem__,
            placeholder="Anywhere",
            width=200,
            key="from",
            bind="query-params",
        )
        end = datetime.combine(last_day, time.max, zone) if last_day else datetime.now(zone)
        found = store.runs.between(end - timedelta(days=_PERIODS[str(period)]), end, origin, _MOST_RUNS + 1)
        runs = found[:_MOST_RUNS]
        names = [name for name, _ in Counter(name for run in runs for name in run.sources).most_common()]
        source = st.selectbox("Provider or file", names, None, placeholder="All", width=240)
    if not (watched := store.traffic.watch(runs, source or WHOLE_RUN)):
        markup.notice(
            "info",
            "No run has ended in this period. Runs from the app, commands and agents appear here; "
            "imported labels do not.",
        )
        return
    with st.container():
        _alerts(watched)
    _headline(watched, capped=len(found) > _MOST_RUNS, source=source)
    trends.show(watched, zone)
    _sources(watched)


def _alerts(watched: Sequence[Watched]) -> None:
    """Show the alerts on these runs, and offer to audit the latest finished runs."""
    found = alerts(session.workspace().store, watched)
    finished = [each.run for each in watched if each.tally]
    for alert in found:
        markup.show(_alert(alert))
    with st.container(horizontal=True, vertical_alignment="center"):
        if not found:
            few = ""
            if len(finished) < 2 * FEWEST:
                few = f" Trends can be told once {2 * FEWEST} runs have finished."
            markup.show(tag("p", tag("span", "No alerts", css="rf-badge keep"), few))
        recent = finished[:RECENT]
        hint = "You label a blind sample of their candidates, for 90% recall at 95% confidence."
        if recent and st.button(
            f"Audit the latest {len(recent):,} runs" if len(recent) > 1 else "Audit this run",
            icon=":material/verified:",
            help=hint,
        ):
            _audit(recent)


def _alert(alert: Alert) -> markup.Html:
    """Return a notice with what happened, its likely cause, and links to the runs."""
    links: list[object] = []
    for run in alert.runs:
        if links:
            links.append(", ")
        links.append(tag("a", f"run {run.id}", href=session.address("./", run=run.id), target="_blank"))
    return tag(
        "div",
        tag("p", tag("b", alert.what)),
        tag("p", tag("i", "Likely cause. "), alert.cause),
        tag("p", "See ", *links, css="rf-small"),
        css="rf-notice warning rf-alert",
        role="status",
    )


def _audit(runs: Sequence[Run]) -> None:
    """Start an audit of the runs on the usual terms, and go to it."""
    store = session.workspace().store
    pool = Pool.of_runs(store, runs)
    terms = audit.usual_terms()
    planned = audit.plan(store, pool, audit.policy_for(store, pool, terms), terms)
    calibrate_steps.go_to(audit.start(session.workspace(), planned, access.reviewer()))


def _headline(watched: Sequence[Watched], *, capped: bool, source: str | None) -> None:
    """Show the runs' totals as tiles, with notes on what they leave out.

    `capped` is True if the period has more runs than the Monitor reads.
    """
    totals = Totals.of(watched)
    usage, shares = totals.usage, totals.shares
    tiles = {
        "runs": f"{len(watched):,}",
        "did not finish": f"{len(watched) - totals.statuses['done']:,}",
        "left unjudged": words.share(shares["unjudged"]),
        f"overridden, of {totals.labelled:,} reviewed": words.share(shares["overridden"]),
        "tokens": f"{usage.prompt_tokens + usage.completion_tokens:,}",
    }
    notes = []
    if capped:
        notes.append(
            f"The period has more runs than the latest {_MOST_RUNS:,}, which are read; end it earlier to see "
            "others. "
        )
    if source:
        notes.append(f"Counts are of what {source} returned; tokens are those of whole runs. ")
    if usage.unreported:
        notes.append(f"The endpoint gave no token count for {counted(usage.unreported, 'request')}.")
    markup.show(
        tag(
            "div",
            *(tag("div", tag("b", value), tag("span", name), css="drop") for name, value in tiles.items()),
            css="rf-tally",
        ),
        tag("p", *notes, css="rf-small"),
    )


def _sources(watched: Sequence[Watched]) -> None:
    """List the providers and files that were asked most, with their mean hits and time, and troubles."""
    by_name: dict[str, list[SourceReport]] = defaultdict(list)
    for each in watched:
        for report in each.reports:
            by_name[report.name].append(report)
    rows: list[list[object]] = []
    for name, reports in sorted(by_name.items(), key=lambda item: -len(item[1]))[:_MOST_SOURCES]:
        troubles = Counter(report.state for report in reports if report.state != "found")
        rows.append(
            [
                shorten(name, 60),
                f"{len(reports):,}",
                f"{sum(report.count for report in reports) / len(reports):,.0f}",
                f"{sum(report.seconds for report in reports) / len(reports):.1f}",
                ", ".join(f"{count:,} {state}" for state, count in troubles.most_common()) or "–",
            ]
        )
    markup.show(
        markup.grid(
            ["Provider or file", "Asked", "Mean hits", "Mean seconds", "Empty, partial or failed"], rows
        )
    )
