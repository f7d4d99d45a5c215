"""Calibrate, step 2: planning an audit, and labelling it blind. Nothing here may show a score."""

import numpy as np
import streamlit as st

from rankfilter.audits import audit
from rankfilter.audits.audit import AuditState
from rankfilter.review import dealing
from rankfilter.stats.tolerance import keeps_needed
from rankfilter.store.audits import Audit
from rankfilter.support.text import counted, percent
from rankfilter.ui.shell import access, markup, session
from rankfilter.ui.shell.markup import tag
from rankfilter.ui.widgets import cards, judging, scope

_EFFORTS = {"Least": 1, "Usual": 3, "Thorough": 6}
_RARE, _COMMON = 0.1, 0.5  # shares of keeps, for when no label tells


def chosen_audit() -> AuditState | None:
    store = session.workspace().store
    if not (audits := {each.id: each for each in store.audits.all()}):
        return None
    id_ = st.selectbox(
        "Audit",
        list(audits),
        format_func=lambda id_: describe(audits[id_]),
        key=f"audit of {len(audits)}",
        width=620,
        persist_state="session",
    )
    chosen = audits[id_]
    return audit.progress(
        store,
        chosen,
        session.shared("frozen pool", chosen.pool_id, lambda: audit.frozen_pool(store, chosen)),
    )


def describe(each: Audit) -> str:
    terms = f"{percent(each.recall)} recall at {percent(each.confidence)} confidence"
    return f"Audit {each.id}: {terms}, started {session.local_time(each.at)} by {each.author}"


def show() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        progress = None if st.session_state.get("planning") else chosen_audit()
        if progress:
            st.button("Plan another", on_click=st.session_state.update, args=({"planning": True},))
    if progress:
        _label(progress)
    else:
        _plan()


def _plan() -> None:
    store, everything = session.workspace().store, scope.choose("calibrate", evidence=True)
    policy = judging.policy_with_chosen_judge(everything)
    pool, outside, examples = audit.auditable(store, everything, policy)
    with st.container(horizontal=True, gap="large"):
        recall = st.number_input("Recall to promise, in %", 50.0, 99.9, 90.0, 5.0, "%g", width=200) / 100
        confidence = st.number_input("Confidence, in %", 50.0, 99.9, 95.0, 1.0, "%g", width=200) / 100
        hint = "More labels promise the same recall with tighter thresholds, which let less junk in."
        effort = st.segmented_control("Effort", list(_EFFORTS), default="Usual", required=True, help=hint)
    recall, confidence = round(recall, 4), round(confidence, 4)
    keeps, known = keeps_needed(recall, confidence, _EFFORTS[str(effort)]), pool.labelled(store.labels.since)
    if known.keep.sum() >= 10 and (known.settled & ~known.keep).sum() >= 10:
        guess = (
            f"about {min(round(keeps * known.settled.sum() / known.keep.sum()), len(pool)):,} labels, "
            "or more if your labels so far are from the top of the list"
        )
    else:
        few, many = (min(round(keeps / share), len(pool)) for share in (_COMMON, _RARE))
        rare = f"all {many:,}" if many == len(pool) else f"{many:,}"
        guess = (
            f"up to {many:,} labels"
            if few == many
            else f"about {few:,} labels if half are keeps, and {rare} if a tenth are"
        )
    markup.show(
        tag(
            "p",
            tag("b", f"You label a random sample, without scores, until {keeps:,} are keeps."),
            f" That takes {guess}.",
        ),
        tag(
            "p",
            f"The pool is the {counted(len(pool), 'candidate')} that pass your rules; {outside:,} did not, "
            "and will not be audited. ",
            f"{counted(examples, 'candidate is', 'candidates are')} left out for having taught the filter. "
            * bool(examples),
            "If it runs out first, you get its exact recall. These terms cannot be changed afterwards. ",
            "The filter is audited as your labels have taught it so far."
            if policy.learns
            else "What you labelled with the scores in view is asked again, and the new label replaces it.",
            css="rf-small",
        ),
    )
    with st.container(horizontal=True):
        if st.button("Start the audit", type="primary", disabled=not len(pool)):
            started = audit.start(store, everything, policy, recall, confidence, keeps, access.reviewer())
            st.session_state.update({"planning": False, f"audit of {len(store.audits.all())}": started.id})
            st.rerun()
        if store.audits.all():
            st.button("Back", on_click=st.session_state.update, args=({"planning": False},))


def _label(progress: AuditState) -> None:
    store, pool, terms = session.workspace().store, progress.pool, progress.audit
    sample = progress.sample
    status = f"{sample.keeps:,} of {terms.keeps:,} keeps, in {counted(sample.size, 'blind label')}."
    if not progress.finished:
        ahead = int(np.count_nonzero(progress.blind.labels)) - sample.size
        status += (
            f" {ahead:,} more will count when the sample reaches them." * bool(ahead)
            + " Unsure counts as a keep."
        )
    with st.container(horizontal=True, vertical_alignment="center", height=44, border=False):
        done = 1 if progress.finished else max(sample.keeps / terms.keeps, sample.size / len(pool))
        markup.progress(status, done, plain=True)
        if progress.finished:
            st.button(
                "Go to the certificate",
                type="primary",
                on_click=st.session_state.update,
                args=({"step": "3. Certify"},),
            )
    due, candidates = progress.due, [item.candidate for item in pool.items]
    deck = f"pool {terms.pool_id}"
    # At the end, a card that a colleague left open must not hold the audit up.
    dealt = (
        dealing.deal(store, deck, access.reviewer(), candidates, pool.places, due, set(due).__contains__)
        or due[: dealing.DECK]
    )
    questions = {id_: store.questions.get(id_) for id_ in set(pool.questions[dealt].tolist())}
    hand = [cards.card(questions[pool.items[index].run.question.id], candidates[index]) for index in dealt]
    with st.container(width=900):
        cards.show(f"audit {terms.id} {progress.finished}", hand, "audit", "The audit is complete.")
