"""The second part of the Certify step, where an audit's sample is labelled.

The labels must be blind, so nothing here may show a score or a rank.
"""

import numpy as np
import streamlit as st

from rankfilter.audits import audit
from rankfilter.decisions.audit_state import AuditState, frozen_pool, progress
from rankfilter.review import dealing
from rankfilter.store.audits import Audit
from rankfilter.support.text import counted
from rankfilter.ui.shell import access, markup, session
from rankfilter.ui.widgets import calibrate_steps, cards


def chosen_audit() -> AuditState | None:
    """Draw the choice of audit, and return the chosen one's state, or None if none has been started."""
    store = session.workspace().store
    if not (audits := {each.id: each for each in store.audits.all()}):
        markup.notice("info", "No audit has been started yet.")
        calibrate_steps.button("Choose what you want", calibrate_steps.PROMISE)
        return None
    id_ = st.selectbox(
        "Audit",
        list(audits),
        format_func=lambda id_: _describe(audits[id_]),
        key=calibrate_steps.picker_key(),
        width=700,
        persist_state="session",
    )
    chosen = audits[id_]
    basis = (chosen.pool_id, store.questions.links())
    return progress(store, chosen, session.shared("frozen pool", basis, lambda: frozen_pool(store, chosen)))


def _describe(each: Audit) -> str:
    return f"Audit {each.id}: {each.terms.describe()}; started {session.local_time(each.at)} by {each.author}"


def _why_it_cannot_go_on(state: AuditState) -> str:
    """Return why more labels cannot bring the audit to a certificate, or "" if nothing stands in the way."""
    if state.cuts:  # it has enough draws already
        return ""
    if outdated := audit.outdated(session.workspace().store, state):
        return outdated
    return state.missing if state.finished else ""


def show() -> None:
    """Show the chosen audit's progress, and the next cards for this reviewer to label."""
    if (state := chosen_audit()) is None:
        return
    store = session.workspace().store
    pool, terms = state.pool, state.audit.terms
    if trouble := _why_it_cannot_go_on(state):
        markup.notice("warning", trouble)
        calibrate_steps.button("Choose again", calibrate_steps.PROMISE)
        return
    given = len(state.counted)
    if terms.by_question and not state.finished:
        given = int(np.count_nonzero(state.blind.labels))
    status = f"{state.in_hand:,} of {counted(terms.keeps, terms.draw)}, in {counted(given, 'blind label')}."
    if not terms.by_question and state.in_hand + len(state.due) < terms.keeps:  # the pool runs out first
        status = f"{given:,} of {len(pool):,} labelled, with {counted(state.in_hand, 'keep')}."
    if not state.finished:
        ahead = int(np.count_nonzero(state.blind.labels)) - given
        if ahead:
            status += f" {ahead:,} more will count when the sample reaches them."
        status += f" Unsure counts as a {'drop' if terms.promise == 'enough' else 'keep'}."
    with st.container(horizontal=True, vertical_alignment="center", height=44, border=False):
        markup.progress(
            status, 1 if state.finished else max(state.in_hand / terms.keeps, given / len(pool)), plain=True
        )
        if state.finished:
            calibrate_steps.button("Go to the certificate", calibrate_steps.CERTIFICATE)
    if terms.by_question:
        markup.small(
            f"A question comes back until you have found {terms.wanted} worth keeping in it. One that has "
            "none is read to its end, and then replaced."
        )
    due = state.due
    candidates = [item.candidate for item in pool.items]
    deck = f"pool {state.audit.pool_id}"
    # At the end, a card that a colleague left open must not hold the audit up.
    dealt = (
        dealing.deal(store, deck, access.reviewer(), candidates, pool.places, due, set(due).__contains__)
        or due[: dealing.DECK]
    )
    questions = {id_: store.questions.get(id_) for id_ in set(pool.questions[dealt].tolist())}
    hand = [cards.card(questions[pool.items[index].run.question.id], candidates[index]) for index in dealt]
    with st.container(width=900):
        empty = "The audit is complete." if state.finished else "Fetching the next cards…"
        cards.show(
            f"audit {state.audit.id} {state.finished}", hand, "audit", empty, f"audit {state.audit.id}"
        )
