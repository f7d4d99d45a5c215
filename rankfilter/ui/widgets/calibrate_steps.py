"""The steps of the Calibrate page, and ways to open one from any page."""

from typing import Literal

import streamlit as st

from rankfilter.store.audits import Audit
from rankfilter.ui.shell import session

MEASURE = "1. Measure"
IMPROVE = "2. Improve"
CHOOSE = "3. Choose"
CERTIFY = "4. Certify"
LOCK_IN = "5. Lock in"
HISTORY = "History"
PROMISE, AUDIT, CERTIFICATE = _PARTS_OF_CERTIFY = ("Promise", "Audit", "Certificate")

_BOOKMARKED = {"1. Choose": PROMISE, "2. Audit": AUDIT, "3. Certify": CERTIFICATE, "Try thresholds": CHOOSE}
_NEXT = "next step"


def follow_links() -> None:
    """Open the step that a button or a bookmark asked for. Call this before the steps are drawn."""
    step = st.session_state.pop(_NEXT, None) or _BOOKMARKED.get(st.query_params.get("step", ""))
    if step in _PARTS_OF_CERTIFY:
        st.session_state.update(step=CERTIFY, part=step)
    elif step:
        st.session_state["step"] = step


def button(label: str, step: str, *, primary: bool = True) -> None:
    """Draw a button, on the Calibrate page, that opens another step."""
    kind: Literal["primary", "secondary"] = "primary" if primary else "secondary"
    st.button(label, type=kind, on_click=st.session_state.update, args=({_NEXT: step},))


def switch_to(step: str) -> None:
    """End this page, and open the Calibrate page at this step."""
    st.session_state[_NEXT] = step
    session.go_to("calibrate")


def picker_key() -> str:
    """Return the audit picker's key. It changes with each new audit, so the picker starts on the latest."""
    return f"audit of {len(session.workspace().store.audits.all())}"


def go_to(audit: Audit, step: str = AUDIT) -> None:
    """End this page, and open the Calibrate page at this audit and step."""
    st.session_state[picker_key()] = audit.id
    switch_to(step)
