import streamlit as st

from rankfilter.ui import run_questions, session, watching

SECTIONS = {
    "Over time": watching.show,
    "Why is a source missing?": run_questions.missing_source,
    "Compare two runs": run_questions.two_runs,
}

st.title("Monitor", anchor=False)
SECTIONS[session.section("view", list(SECTIONS))]()
