import streamlit as st

from rankfilter.ui.monitor import missing, watching
from rankfilter.ui.shell import session

SECTIONS = {
    "Over time": watching.show,
    "Why is a source missing?": missing.show,
}

st.title("Monitor", anchor=False)
SECTIONS[session.section("view", list(SECTIONS))]()
