"""Parts of forms: a button with the message that follows it, and the choice of one question or all."""

from collections.abc import Callable

import streamlit as st

from rankfilter.domain.records import Run
from rankfilter.errors import RankfilterError
from rankfilter.ui.shell import markup, session

_THIS, _ALL = "For this question", "For all questions"


def submit(
    label: str, save: Callable[[], str], form: str = "", button: Callable[[str], bool] = st.form_submit_button
) -> None:
    key = f"saved by {label} {form}"
    if button(label):
        try:
            st.session_state[key] = save()
        except RankfilterError as error:
            markup.notice("error", str(error))
        else:
            st.session_state[session.SAVES] = st.session_state.get(session.SAVES, 0) + 1
            st.rerun()
    if message := st.session_state.pop(key, None):
        markup.notice("info", message)


def is_for_all(run: Run, name: str) -> bool:
    """Show the choice, and return True if all questions are chosen. The demo never shapes the others."""
    if run.question.demo:
        return False
    key = session.key(run.id, name)
    return st.radio("Where it applies", [_THIS, _ALL], key=key, label_visibility="collapsed") == _ALL


def reset_reach(run: Run, name: str) -> None:
    """Go back to this question, so that reaching all of them is a fresh choice each time."""
    st.session_state[session.key(run.id, name)] = _THIS
