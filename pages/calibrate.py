import streamlit as st

from rankfilter.ui.calibrate import auditing, certifying, explore
from rankfilter.ui.shell import session

STEPS = {"1. Explore": explore.show, "2. Audit": auditing.show, "3. Certify": certifying.show}

st.title("Calibrate", anchor=False)
STEPS[session.section("step", list(STEPS))]()
