"""Navigation. Start the app with `rankfilter app`."""

from pathlib import Path

import streamlit as st

from rankfilter.ui.shell import access, frame

FOLDER = Path(__file__).resolve().parent / "pages"
PAGES = {
    "Search": ("search", "search"),
    "Review": ("review", "checklist"),
    "Queue": ("queue", "style"),
    "Calibrate": ("calibrate", "verified"),
    "Judges": ("judges", "gavel"),
    "Labels": ("labels", "label"),
    "Monitor": ("monitor", "monitoring"),
    "Collections": ("collections", "library_books"),
    "Policies": ("policies", "history"),
    "Settings": ("settings", "settings"),
}


def main() -> None:
    frame.set_up()
    pages = [
        st.Page(
            FOLDER / f"{file}.py",
            title=title,
            icon=f":material/{icon}:",
            url_path=title.lower(),
            default=title == "Search",
        )
        for title, (file, icon) in PAGES.items()
    ]
    frame.show(pages)


# Run as a plain script, Streamlit would serve a direct link to a file in pages/ without `main`.
app = st.App(main, on_script_error=frame.show_expected_error, **access.app_options())
