"""Scoring, from the Review page, what the chosen thresholds let through."""

import streamlit as st

from rankfilter.decisions import causes
from rankfilter.decisions.describe import judge_label
from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain.policy import JudgeChoice
from rankfilter.domain.records import Run, Usage
from rankfilter.pipeline import forecast
from rankfilter.pipeline.judge import corrected_judge, unjudged
from rankfilter.pipeline.run import judge_the_rest, reopen
from rankfilter.ui.shell import markup, session, tasks
from rankfilter.ui.widgets import run_status

_POLL_SECONDS = 1.0


def show(outcome: Outcome) -> None:
    run = outcome.run
    if run.status == "running":
        _watch(run)
        return
    waiting = int(outcome.unaided.unjudged.sum())
    unfinished = run.status != "done" and run.candidate_count > 0
    if not (waiting or unfinished):
        return
    successor = corrected_judge(session.workspace().store, outcome)
    st.button(
        "Judge the rest" + (f" ({waiting:,})" if waiting else ""),
        key="judge the rest",
        icon=":material/gavel:",
        disabled=run.policy.judge.is_imported,
        help="Scores what these thresholds let through and has no score yet, whatever the budget.",
        width="stretch",
        on_click=_start,
        args=(outcome, successor),
    )
    if successor:
        markup.small(f"This run's judge scored nothing, so {judge_label(successor)} will be asked.")
    elif waiting and run.policy.judge.is_llm:
        markup.small(f"About {_forecast(outcome).describe()}.")
    for cause in outcome.findings.failures(outcome.unaided.by(causes.NOT_JUDGED))[:1]:
        markup.notice("error", cause)


def _forecast(outcome: Outcome) -> Usage:
    """Remembered, so that an edit does not wait for it."""
    run, workspace = outcome.run, session.workspace()
    basis = (
        run.id,
        run.revision,
        outcome.policy.min_embedding,
        outcome.policy.rules,
        workspace.settings().llm,
    )
    return session.remembered(
        "forecast",
        basis,
        lambda: forecast.of_stored(workspace, run.policy.judge, [(run, unjudged(outcome))]),
    )


def _start(outcome: Outcome, successor: JudgeChoice | None) -> None:
    job = reopen(session.workspace(), outcome.run.id)
    if successor:
        session.workspace().store.runs.change_judge(outcome.run.id, successor)
    tasks.in_background(lambda: judge_the_rest(job, outcome.policy))


@st.fragment(run_every=_POLL_SECONDS)
def _watch(drawn: Run) -> None:
    run = session.workspace().store.runs.get(drawn.id)
    # Only a poll may start the page again: a run that stores scores quickly would never let it finish.
    polled, st.session_state["watching"] = st.session_state.get("watching") is drawn, drawn
    if polled and (run.status, run.revision) != (drawn.status, drawn.revision):
        st.rerun()
    run_status.progress(run)
    run_status.cancel_button(run)
