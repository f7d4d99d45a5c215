import streamlit as st

from rankfilter.ui.calibrate import (
    auditing,
    certifying,
    choosing,
    improving,
    locking_in,
    measuring,
    policy_history,
    promising,
)
from rankfilter.ui.shell import session
from rankfilter.ui.widgets import calibrate_steps as steps

CERTIFY = {steps.PROMISE: promising.show, steps.AUDIT: auditing.show, steps.CERTIFICATE: certifying.show}
STEPS = {
    steps.MEASURE: measuring.show,
    steps.IMPROVE: improving.show,
    steps.CHOOSE: choosing.show,
    steps.CERTIFY: lambda: CERTIFY[session.section("part", list(CERTIFY))](),
    steps.LOCK_IN: locking_in.show,
    steps.HISTORY: policy_history.show,
}

steps.follow_links()
st.title("Calibrate", anchor=False)
STEPS[session.section("step", list(STEPS))]()
