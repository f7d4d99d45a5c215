"""The app's pages and the navigation between them. Start the app with `rankfilter app`."""

from pathlib import Path

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from rankfilter.ui.shell import frame, guard

FOLDER = Path(__file__).resolve().parent / "pages"
# Each group of the navigation, with the name and the icon of each of its pages.
PAGES = {
    "": {"search": "search", "review": "checklist", "queue": "style", "calibrate": "verified"},
    "More": {
        "labels": "label",
        "collections": "library_books",
        "monitor": "monitoring",
        "settings": "settings",
    },
}
MOVED = ("judges", "policies")  # hidden pages, whose old addresses lead into Calibrate


def _page(name: str, icon: str) -> StreamlitPage:
    return st.Page(
        FOLDER / f"{name}.py",
        title=name.capitalize(),
        icon=f":material/{icon}:",
        url_path=name,
        default=name == "search",
    )


def main() -> None:
    frame.set_up()
    pages = {group: [_page(name, icon) for name, icon in icons.items()] for group, icons in PAGES.items()}
    pages["More"] += [st.Page(FOLDER / f"{name}.py", url_path=name, visibility="hidden") for name in MOVED]
    frame.show(pages)


# If this were a plain script, Streamlit would serve a direct link to a file in pages/ without `main`.
app = st.App(main, on_script_error=frame.show_expected_error, **guard.app_options())
