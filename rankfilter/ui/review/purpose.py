"""What the order is for, in plain words, with one click to change it."""

import streamlit as st

from rankfilter.decisions.choosing import next_policy
from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain.purposes import Purpose, purpose_of
from rankfilter.review import policies
from rankfilter.ui.review import judge_rest
from rankfilter.ui.shell import access, markup, session

_NAMES: dict[Purpose, str] = {"answers": "Answers", "evidence": "Evidence"}
_MEANINGS = {
    "answers": "What answers best comes first, whoever publishes it.",
    "evidence": "Studies and official sources come first.",
}


def show(outcome: Outcome) -> None:
    store, run, used = session.workspace().store, outcome.run, outcome.findings.purpose
    judge = run.policy.judge
    if used is None or not judge.entry_point:
        return
    # An LLM scored for one purpose, so there the control shows the purpose of the next run.
    chosen = used
    if judge.is_told_the_purpose:
        chosen = purpose_of(run.question.text, next_policy(store, run).judge.purpose)
    key = session.key(run.id, "purpose")
    st.session_state[key] = chosen
    st.segmented_control(
        "**Looking for**",
        list(_NAMES),
        format_func=_NAMES.__getitem__,
        required=True,
        key=key,
        width="stretch",
        disabled=not access.is_admin(),
        on_change=lambda: policies.set_purpose(store, run, st.session_state[key], access.person()),
    )
    if chosen == used:
        markup.small(_MEANINGS[used])
    else:
        markup.small(f"This run was judged for {used}. The judge is told {chosen} when it scores again.")
        judge_rest.score_again_button(run, "score for the purpose")
