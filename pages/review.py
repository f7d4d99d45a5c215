import streamlit as st

from rankfilter.ui.review import criteria, details, downloads, table, table_actions, tuning, whole
from rankfilter.ui.shell import markup, session
from rankfilter.ui.widgets import further, run_status

run_id = session.run_to_review()
snapshot = session.snapshot(run_id)
run = snapshot.run
if whole.is_chosen(run):
    outcome = session.whole(run.question.id).under()
else:
    outcome = snapshot.under(tuning.chosen_policy(run))

heading, actions = st.columns([1, 1.35], vertical_alignment="center")
with heading:
    markup.show(run_status.heading_of_all(outcome.runs) if outcome.whole else run_status.heading(run))
with actions, st.container(horizontal=True, horizontal_alignment="right"):
    session.run_picker(run)
    if not outcome.whole:
        criteria.button()
        st.button("Add a source", icon=":material/add:", on_click=table_actions.ask, args=("add", None))
    downloads.show(outcome)

candidates, side = st.columns([4, 1.1], gap="medium")
with candidates:
    with st.container():
        criteria.legend(outcome)
    listed = table.show(outcome, run_id)
with side:
    with st.container():
        whole.switch(run)
    with st.container():
        if outcome.whole:
            whole.show(outcome)
        else:
            tuning.show(outcome)
    further.button(run)
details.show(outcome)
criteria.show_dialog(outcome)
table_actions.show(outcome, listed)
session.remember_in_address(run_id)
