"""Earlier runs, from the app, the command line and Python alike."""

import streamlit as st

from rankfilter.support.text import counted, shorten
from rankfilter.ui.shell import markup, session
from rankfilter.ui.shell.markup import tag
from rankfilter.ui.widgets import run_status, words

_AT_A_TIME = 10


def show(current: int) -> None:
    limit = st.session_state.setdefault("runs listed", _AT_A_TIME)
    runs = [run for run in session.workspace().store.runs.unarchived(limit + 2) if run.id != current]
    if not runs:
        return
    st.subheader("Other runs", anchor=False)
    for run in runs[:limit]:
        facts = (
            f" Run {run.id} · {session.local_time(run.started_at)} · policy {run.policy_number}"
            f" · {counted(run.candidate_count, 'candidate')} · from {words.ORIGINS[run.origin]}"
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button("Open", key=f"open-{run.id}", on_click=session.open_run, args=(run.id,))
            markup.show(
                tag("p", shorten(run.question.text, 160)),
                tag("p", run_status.status_badge(run), facts, css="rf-small"),
            )
    if len(runs) > limit:
        st.button(
            "Show more", type="tertiary", on_click=st.session_state.update, args=({"runs listed": limit * 2},)
        )
