import streamlit as st

from rankfilter.ui.policies import policy_history

st.title("Policies", anchor=False)
st.caption(
    "A policy is everything that decides: rules, thresholds, embedder, judge and rubric. "
    "None is ever changed."
)
policy_history.history()
st.subheader("Compare two", anchor=False)
policy_history.comparison()
