"""Offering the newer judge to a workspace whose policy has the first one."""

import streamlit as st

from rankfilter.decisions.standing import standing_for
from rankfilter.domain.policy import LATEST_JUDGE
from rankfilter.review.policies import recently_judged
from rankfilter.ui.shell import access, markup, session
from rankfilter.ui.widgets import flips, judging


def offer() -> None:
    workspace = session.workspace()
    number, active = workspace.store.policies.active()
    if not active.judge.is_outdated:
        return
    gain = (
        "is told each source's kind"
        if active.judge.is_llm
        else "drops spam and sales pages, and ranks official and academic sources first"
    )
    if not st.toggle(f"A newer judge {gain}. See what it would change"):
        return
    newer, pool = active.changed(judge={"version": LATEST_JUDGE}), recently_judged(workspace, active)
    with st.container(border=True):
        if standing_for(workspace.store, number):
            markup.notice(
                "warning", f"Policy {number} is certified, and that does not carry over to another judge."
            )
        st.button(
            "Use the newer judge",
            type="primary",
            on_click=access.activate,
            args=(newer,),
            disabled=not access.is_admin(),
        )
        markup.small(f"Earlier runs keep their decisions, and Policies can bring policy {number} back.")
        if not len(pool):
            markup.small("No recent run has this policy's judge, so there is nothing to compare.")
        elif judging.offer_to_score(pool, newer.judge, "newer judge", unasked=True, noun="recent candidate"):
            flips.show(pool, active, newer)
