import streamlit as st

from rankfilter.ui import details, downloads, markup, outbox, run_panel, session, table, tuning

run_id = session.current_run()
if run_id is None:
    st.title("Nothing to review yet", anchor=False)
    st.write("Run a question first. Every candidate then appears here, with its scores and the reason.")
    st.page_link(session.page("search"), label="Go to Search", icon=":material/search:")
    outbox.mount()
    st.stop()

snapshot = session.snapshot(run_id)
outcome = snapshot.under(tuning.chosen_policy(snapshot.run))

with st.container(horizontal=True, vertical_alignment="center"):
    markup.show(run_panel.heading(snapshot.run))
    session.run_picker(snapshot.run)
    downloads.show(outcome)

candidates, side = st.columns([4, 1.1], gap="medium")
with candidates:
    table.show(outcome)
with side:
    tuning.show(outcome)
details.show(outcome)
session.remember_in_address(run_id)
