import streamlit as st

from rankfilter.ui import markup, session, settings_forms

workspace = session.workspace()
number, policy = workspace.store.policies.active()

st.title("Settings", anchor=False)
st.caption(
    f"The rules and the judge are part of policy {number}, the active one. Saving them makes a new policy, "
    "which new runs use, here and from the command line and Python. Earlier runs keep their own."
)

left, right = st.columns(2, gap="large")
with left:
    settings_forms.reviewer(workspace)
    settings_forms.rules(workspace, policy)
with right:
    settings_forms.judge(workspace, policy)
    with st.expander(f"Policy {number} as a file"):
        st.code(policy.to_toml(), language="toml")
    markup.small(f"Your runs and labels are stored in {workspace.folder}")
