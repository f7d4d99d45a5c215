import streamlit as st

from rankfilter.ui.monitor import run_questions, watching
from rankfilter.ui.shell import session

SECTIONS = {
    "Over time": watching.show,
    "Why is a source missing?": run_questions.missing_source,
    "Compare two runs": run_questions.two_runs,
}

st.title("Monitor", anchor=False)
SECTIONS[session.section("view", list(SECTIONS))]()
