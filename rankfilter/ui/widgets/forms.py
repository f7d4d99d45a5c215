"""A form's button, with the message that follows it."""

from collections.abc import Callable

import streamlit as st

from rankfilter.errors import RankfilterError
from rankfilter.ui.shell import markup, session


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
