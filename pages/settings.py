import streamlit as st

from rankfilter.ui.settings import judge_forms, provider_forms, saving, settings_forms
from rankfilter.ui.shell import access, markup, session

workspace = session.workspace()
number, policy = saving.shown_policy()

st.title("Settings", anchor=False)
if access.is_shared():
    markup.small(f"You are signed in as {access.reviewer()}, and your labels carry that name.")
    access.sign_out_button()
if not access.is_admin():
    markup.notice("info", "Only an admin can change the settings and the policy.")
    raise session.PageEnd

filtering, judging, searching = st.tabs(["Reviewer and rules", "Judge and LLM", "Search providers"])
in_policy = (
    f"part of policy {number}, the active one. Saving makes a new policy, which new runs use, here, on the "
    "command line and in Python. Earlier runs keep their own."
)

with filtering:
    st.caption(f"The rules, the learning and the pages to read are {in_policy}")
    left, right = st.columns(2, gap="large")
    with left:
        settings_forms.reviewer(workspace)
        settings_forms.rules(policy)
    with right:
        settings_forms.learning(workspace, policy)
        settings_forms.reading(policy)
        with st.expander(f"Policy {number} as a file"):
            st.code(policy.to_toml(), language="toml")
        markup.small(f"Your runs and labels are stored in {workspace.folder}")

with judging:
    st.caption(f"The judge and its rubric are {in_policy}")
    left, right = st.columns(2, gap="large")
    with right:  # drawn first, since the judge's form uses what is typed here
        on_screen = judge_forms.endpoint(workspace)
    with left:
        judge_forms.judge(workspace, policy, on_screen)

with searching:
    left, right = st.columns([3, 2], gap="large")
    with left:
        provider_forms.providers(workspace)
    with right:
        provider_forms.defaults(workspace)
