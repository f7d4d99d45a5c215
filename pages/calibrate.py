import streamlit as st

from rankfilter.ui.calibrate import auditing, certifying, choosing, explore
from rankfilter.ui.shell import session

STEPS = {
    "1. Choose": choosing.show,
    "2. Audit": auditing.show,
    "3. Certify": certifying.show,
    "Try thresholds": explore.show,
}

if step := st.session_state.pop("next step", None):
    st.session_state["step"] = step

st.title("Calibrate", anchor=False)
STEPS[session.section("step", list(STEPS))]()
