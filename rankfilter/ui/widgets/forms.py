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
    """Draw a button that calls `save`, and show the message that it returns or the error that it raises.

    `form` tells apart buttons that have the same label.
    """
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
    """Draw the choice between this question and all, and return True if all are chosen.

    A demo question gets no choice, since the demo must never affect other questions.
    """
    if run.question.demo:
        return False
    key = session.key(run.id, name)
    return st.radio("Where it applies", [_THIS, _ALL], key=key, label_visibility="collapsed") == _ALL


def reset_reach(run: Run, name: str) -> None:
    """Set the choice back to this question, so that the user must choose all questions afresh each time."""
    st.session_state[session.key(run.id, name)] = _THIS
