"""Going to an audit, from any page."""

import streamlit as st

from rankfilter.store.audits import Audit
from rankfilter.ui.shell import session

AUDIT_STEP, CERTIFY_STEP = "2. Audit", "3. Certify"


def picker_key() -> str:
    """A new audit starts the picker afresh, on the latest."""
    return f"audit of {len(session.workspace().store.audits.all())}"


def go_to(audit: Audit, step: str = AUDIT_STEP) -> None:
    st.session_state.update({picker_key(): audit.id, "next step": step})
    st.switch_page(session.page("calibrate"))
