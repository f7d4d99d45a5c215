"""Showing a run's heading, its progress, and why it did not finish."""

from collections.abc import Sequence

import streamlit as st

from rankfilter.decisions import describe
from rankfilter.domain.records import Run
from rankfilter.support.text import shorten
from rankfilter.ui.shell import markup, session
from rankfilter.ui.shell.markup import Html, tag
from rankfilter.ui.widgets import words

_UNFINISHED = {
    "cancelled": "This run was cancelled.",
    "interrupted": "This run was interrupted: rankfilter stopped before it could finish.",
}


def heading(run: Run) -> Html:
    facts = f"Run {run.id} · {session.local_time(run.started_at)} · {shorten(', '.join(run.sources), 80)}"
    if run.lesson:
        facts += f" · taught by your labels (lesson {run.lesson})"
    if run.origin == "agent":
        facts += " · asked by an agent"
    return tag(
        "div",
        tag("h2", shorten(run.question.text, 300)),
        tag("p", status_badge(run), f" {facts} · {describe.judge_name(run.policy)}", css="rf-small"),
        css="rf-heading",
    )


def heading_of_all(runs: Sequence[Run]) -> Html:
    """Return the heading for a whole question, given its runs from first to last."""
    first, last = (session.local_time(run.started_at) for run in (runs[0], runs[-1]))
    return tag(
        "div",
        tag("h2", shorten(runs[-1].question.text, 300)),
        tag("p", f"The whole question: {len(runs):,} runs, from {first} to {last}", css="rf-small"),
        css="rf-heading",
    )


def status_badge(run: Run) -> Html:
    return tag("span", words.STATUS[run.status], css=f"rf-badge {run.status}")


def progress(run: Run) -> None:
    markup.progress("Stopping" if run.cancel_requested else run.activity or "Starting", run.fraction)


def cancel_button(run: Run) -> None:
    cancel = session.workspace().store.runs.request_cancel
    st.button(
        "Cancel", icon=":material/stop:", on_click=cancel, args=(run.id,), disabled=run.cancel_requested
    )


def trouble(run: Run) -> None:
    """Say so if the run failed, was cancelled or was interrupted."""
    if run.status == "failed":
        markup.notice("error", run.error)
    elif run.status in _UNFINISHED:
        rest = ' Its scores and your labels are stored, and "Judge the rest" in Review goes on from there.'
        markup.notice(
            "warning", _UNFINISHED[run.status] + (rest if run.candidate_count else " Run it again.")
        )
