import streamlit as st

from rankfilter.ui import auditing, certifying, explore, session

STEPS = {"1. Explore": explore.show, "2. Audit": auditing.show, "3. Certify": certifying.show}

st.title("Calibrate", anchor=False)
STEPS[session.section("step", list(STEPS))]()
