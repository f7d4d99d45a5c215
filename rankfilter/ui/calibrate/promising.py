"""The first part of the Certify step, where the user chooses a promise and starts an audit of it."""

from dataclasses import replace

import streamlit as st

from rankfilter.audits import audit, forecast
from rankfilter.audits.audit import Plan
from rankfilter.decisions import describe
from rankfilter.domain.promises import Promise, Terms
from rankfilter.stats.tolerance import keeps_needed
from rankfilter.support.text import counted, percent
from rankfilter.ui.shell import access, markup, session
from rankfilter.ui.shell.markup import tag
from rankfilter.ui.widgets import calibrate_steps, judging, scope

_WISHES: dict[Promise, tuple[str, str]] = {
    "pool": ("Miss little among these results", "For a review or a report on what you have gathered."),
    "future": ("Miss little on future questions", "For an agent or a team that will go on asking."),
    "enough": ("A short context", "For RAG: how few sources still hold a good one?"),
}
_EFFORTS = {"Least": 1, "Usual": 3, "Thorough": 6}


def show() -> None:
    """Ask what the filter should promise, say what an audit would cost and gain, and offer to start it."""
    workspace = session.workspace()
    store = workspace.store
    promise = st.radio(
        "What do you want from the filter?",
        list(_WISHES),
        format_func=lambda name: _WISHES[name][0],
        captions=[caption for _, caption in _WISHES.values()],
        horizontal=True,
        key="promise",
        persist_state="session",
    )
    outlook = st.container(width=900)
    options = st.expander("Which runs, and how sure", width=900)
    with options:
        everything = scope.choose("calibrate", evidence=True)
        judge_place = st.container()  # the judge is drawn above the terms, but depends on them
        terms = _terms(promise)
        with judge_place:
            policy = judging.policy_with_chosen_judge(everything, audit.policy_for(store, everything, terms))
    if policy.judge.is_imported:
        everything = session.remembered(
            "scored", (everything, policy.judge), lambda: everything.scored_by(store, policy.judge)
        )
    log = (
        store.labels.last_id(),
        store.labels.compared_count(),
        store.questions.links(),
        len(store.audits.all()),
    )
    basis = (everything, policy, terms, log, session.visit())
    planned = session.remembered("plan", basis, lambda: audit.plan(store, everything, policy, terms))
    with outlook:
        if planned.missing:
            markup.notice("warning", planned.missing)
            session.link("search", "Go to Search", ":material/search:")
            return
        with st.container(border=True):
            _outlook(planned)
        needs_scores = promise == "enough" or policy.judge.is_imported
        ready = not needs_scores or judging.offer_to_score(
            planned.pool, policy.judge, "plan", "This audit needs them first.", unasked=True, noun="candidate"
        )
        if st.button("Start the audit", type="primary", disabled=not ready):
            calibrate_steps.go_to(audit.start(workspace, planned, access.reviewer()))


def _terms(promise: Promise) -> Terms:
    """Draw the fields for the promise's share, confidence and effort, and return the audit's terms."""
    with st.container(horizontal=True, gap="large"):
        share = st.number_input(
            "Share to promise, in %",
            50.0,
            99.9,
            90.0,
            5.0,
            "%g",
            key="promised share",
            width=170,
            persist_state="session",
        )
        confidence = st.number_input(
            "Confidence, in %",
            50.0,
            99.9,
            95.0,
            1.0,
            "%g",
            key="confidence",
            width=170,
            persist_state="session",
        )
        effort = st.segmented_control(
            "Effort",
            list(_EFFORTS),
            default="Usual" if promise == "pool" else "Least",
            required=True,
            key=f"effort for {promise}",
            persist_state="session",
            help="More labels keep the same promise with a stricter filter.",
        )
        at_least = 1
        if promise == "enough":
            at_least = st.number_input(
                "Good sources needed", 1, 100, key="at least", width=170, persist_state="session"
            )
    terms = audit.usual_terms(promise, round(share / 100, 4), round(confidence / 100, 4), at_least)
    return replace(terms, keeps=keeps_needed(terms.recall, terms.confidence, _EFFORTS[str(effort)]))


def _outlook(planned: Plan) -> None:
    """Say what the planned audit would promise, and how much labelling it is likely to take."""
    terms, pool = planned.terms, planned.pool
    share = percent(terms.recall)
    promised = {
        "pool": (
            f"Of these {counted(len(pool), 'candidate')}, it keeps at least {share} of what you would keep."
        ),
        "future": (
            f"On new questions like these, it keeps at least {share} of what you would keep, on average."
        ),
        "enough": f"For {share} of new questions like these that have {terms.wanted} worth keeping, "
        "the top few hold that.",
    }[terms.promise]
    if terms.by_question:
        work = (
            f"You label a few sources of each of {terms.keeps:,} random questions, without scores or ranks."
        )
    elif len(pool) > terms.keeps:
        work = f"You label a random sample, without scores, until {terms.keeps:,} are keeps."
    else:
        work = "They are so few that you label them all, without scores."
    markup.show(
        tag("p", "After the audit, the filter can promise:", css="rf-small"),
        tag("h2", promised),
        tag("p", f"{work} Colleagues can share the work.", css="rf-statement"),
    )
    fewest, most = forecast.likely_labels(planned)
    labels = f"{fewest:,} to {most:,}" if fewest < most else f"up to {most:,}"
    markup.show(tag("p", "Labels it will likely take: ", tag("b", labels)))
    markup.small(
        "That is if between a half and a tenth are keeps. Labels from earlier audits count, and are not "
        "asked for again. What you label here is left out of tuning from then on."
    )
    if terms.promise != "enough":
        markup.small("A promise of recall often drops little, since some keeps score low.")
    if planned.policy.judge.is_imported:
        markup.small(f"It audits the scores of {describe.judge_label(planned.policy.judge)}.")
    if planned.left_out:
        markup.small(planned.left_out)
