"""Navigation. Start the app with `rankfilter app`."""

from pathlib import Path

import streamlit as st

from rankfilter.ui import frame

PAGES = Path(__file__).resolve().parent / "pages"


def main() -> None:
    frame.set_up()
    pages = [
        st.Page(PAGES / "search.py", title="Search", icon=":material/search:", default=True),
        st.Page(PAGES / "review.py", title="Review", icon=":material/checklist:"),
        st.Page(
            PAGES / "local_collections.py",
            title="Collections",
            url_path="collections",
            icon=":material/library_books:",
        ),
        st.Page(PAGES / "settings.py", title="Settings", icon=":material/settings:"),
    ]
    frame.show(st.navigation(pages, position="top"))


# Run as a plain script, Streamlit would serve a direct link to a file in pages/ without `main`.
app = st.App(main, on_script_error=frame.show_expected_error)
