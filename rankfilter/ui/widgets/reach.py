"""Asking whether a change is for one question or for all."""

import streamlit as st

from rankfilter.domain.records import Run
from rankfilter.ui.shell import session

_THIS, _ALL = "For this question", "For all questions"


def is_for_all(run: Run, name: str) -> bool:
    """Show the choice, and return True if all questions are chosen. The demo never shapes the others."""
    if run.question.demo:
        return False
    key = session.key(run.id, name)
    return st.radio("Where it applies", [_THIS, _ALL], key=key, label_visibility="collapsed") == _ALL


def reset(run: Run, name: str) -> None:
    """Go back to this question, so that reaching all of them is a fresh choice each time."""
    st.session_state[session.key(run.id, name)] = _THIS
