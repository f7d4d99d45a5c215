"""What surrounds every page."""

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from rankfilter.errors import RankfilterError
from rankfilter.ui import markup, outbox


def set_up() -> None:
    st.set_page_config(page_title="rankfilter", page_icon=str(markup.ASSETS / "icon.svg"), layout="wide")
    st.logo(str(markup.ASSETS / "logo.svg"))
    st.html(markup.ASSETS / "app.css")


def show(page: StreamlitPage) -> None:
    try:
        outbox.receive()
        page.run()
        if page.title != "Review":  # there the table carries the outbox
            outbox.mount()
    except RankfilterError as error:
        show_expected_error(error)


def show_expected_error(error: Exception) -> bool:
    """Also Streamlit's hook for errors in callbacks and fragments, which run outside `show`."""
    if isinstance(error, RankfilterError):
        markup.notice("error", str(error))
    return isinstance(error, RankfilterError)
