"""The frame around every page: styles, sign-in, navigation and the delivery of edits."""

from contextlib import suppress

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from rankfilter.errors import RankfilterError
from rankfilter.ui.shell import access, markup, outbox, session

_JS = markup.asset("shell/frame.js")


def set_up() -> None:
    """Set the app's title, icon, logo and styles."""
    st.set_page_config(page_title="rankfilter", page_icon=str(markup.ASSETS / "icon.svg"), layout="wide")
    st.logo(str(markup.ASSETS / "logo.svg"))
    st.html(markup.ASSETS / "app.css")


def show(pages: dict[str, list[StreamlitPage]]) -> None:
    """Run the chosen page, if the visitor is admitted, after storing any edits that the browser sent."""
    try:
        admitted = access.admit()
        page = st.navigation(pages, position="top" if admitted else "hidden")
        with st.container(key="frame"):
            st.components.v2.component("rankfilter.frame", js=_JS)(key="frame script", data=admitted)
            if admitted:
                access.watch_session()
        if admitted:
            session.arrive(page.title, "page")
            outbox.receive()
            with suppress(session.PageEnd):
                page.run()
            outbox.mount()
    except RankfilterError as error:
        show_expected_error(error)


def show_expected_error(error: Exception) -> bool:
    """Show the error and return True if it is a RankfilterError. Return False for any other.

    This is also Streamlit's hook for errors in callbacks and fragments, which run outside `show`.
    """
    if isinstance(error, RankfilterError):
        markup.notice("error", str(error))
    return isinstance(error, RankfilterError)
