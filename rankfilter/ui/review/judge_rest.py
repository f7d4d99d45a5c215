"""The Review page's buttons for scoring what the chosen thresholds let through."""

import streamlit as st

from rankfilter.decisions import causes
from rankfilter.decisions.describe import judge_label
from rankfilter.decisions.fingerprints import can_be_judged_further
from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain.columns import criteria_in
from rankfilter.domain.policy import JudgeChoice
from rankfilter.domain.records import Run, Usage
from rankfilter.pipeline import check, forecast
from rankfilter.pipeline.again import origin_of_a_repeat, stored_sources
from rankfilter.pipeline.judge import change_judge, corrected_judge, unjudged
from rankfilter.pipeline.run import begin, judge_the_rest, reopen, run_pipeline
from rankfilter.ui.shell import markup, session, tasks
from rankfilter.ui.widgets import run_status

_POLL_SECONDS = 1.0


def show(outcome: Outcome) -> None:
    """Show a running run's progress, or else offer to judge the rest, check the rest or score again."""
    run = outcome.run
    if run.status == "running":
        _watch(run)
        return
    waiting = int(outcome.unaided.unjudged.sum())
    unfinished = run.status != "done" and run.candidate_count > 0
    successor = corrected_judge(session.workspace().store, outcome) if waiting else None
    if run.candidate_count and not successor and not can_be_judged_further(run):
        markup.small("The judge has been updated since this run, which keeps the scores that it had.")
        score_again_button(run)
        return
    if not (waiting or unfinished):
        _offer_to_check(outcome)
        return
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
    elif waiting and run.policy.judge.asks_an_llm:
        markup.small(f"About {_forecast(outcome).describe()}.")
    problems = (each.problem for each in outcome.findings.closeness.values() if each.problem)
    if waiting and (problem := next(problems, "")):
        markup.notice("error", problem)
    for cause in outcome.findings.failures(outcome.unaided.by(causes.NOT_JUDGED))[:1]:
        markup.notice("error", cause)


def _offer_to_check(outcome: Outcome) -> None:
    """Offer to check the criteria for the candidates that still lack a check, and show the cost."""
    is_llm = outcome.run.policy.judge.is_llm
    if not (count := len(unjudged(outcome) if is_llm else check.readable(outcome))):
        return
    label = f"Check the rest ({count:,})"
    st.button(
        label,
        key="check the rest",
        icon=":material/rule:",
        width="stretch",
        on_click=_start,
        args=(outcome, None),
    )
    seconds = check.SECONDS_A_CHECK * count * len(criteria_in(outcome.run.question.criteria))
    markup.small(
        f"About {_forecast(outcome).describe()}." if is_llm else f"That takes {check.about(seconds)}."
    )


def score_again_button(run: Run, key: str = "score again") -> None:
    hint = "Makes a new run of the same hits, with today's judge and your labels. Nothing is searched."
    st.button(
        "Score again",
        key=key,
        icon=":material/gavel:",
        help=hint,
        width="stretch",
        on_click=score_again,
        args=(run,),
    )


def score_again(run: Run) -> None:
    """Start a new run of the same hits, and show it."""
    workspace = session.workspace()
    sources = stored_sources(workspace.store, run)
    job = begin(workspace, run.question.text, sources, None, origin_of_a_repeat(run))
    tasks.in_background(lambda: run_pipeline(job, sources))
    session.open_run(job.run_id)


def _forecast(outcome: Outcome) -> Usage:
    """Return the LLM usage that judging the rest is expected to take.

    The forecast is remembered, so that a label edit does not have to wait for it.
    """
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
    """Judge the rest in the background. If there is a `successor`, it first replaces the run's judge."""
    job = reopen(session.workspace(), outcome.run.id)
    if successor:
        change_judge(session.workspace().store, outcome.run, successor)
    tasks.in_background(lambda: judge_the_rest(job, outcome.policy))


@st.fragment(run_every=_POLL_SECONDS)
def _watch(drawn: Run) -> None:
    """Show the run's progress, and redraw the page once the run differs from the one that was `drawn`."""
    run = session.workspace().store.runs.get(drawn.id)
    # Only a poll may rerun the page. Otherwise a run that stores scores quickly would never let it finish.
    polled = st.session_state.get("watching") is drawn
    st.session_state["watching"] = drawn
    if polled and (run.status, run.revision) != (drawn.status, drawn.revision):
        st.rerun()
    run_status.progress(run)
    run_status.cancel_button(run)
