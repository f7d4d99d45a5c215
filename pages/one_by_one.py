import streamlit as st

from rankfilter.ui import markup, queue, run_panel, session

snapshot = session.snapshot(session.run_to_review())
outcome = snapshot.under()

with st.container(horizontal=True, vertical_alignment="center"):
    markup.show(run_panel.heading(snapshot.run))
    session.run_picker(snapshot.run)

deck, side = st.columns([3, 1.2], gap="large")
with deck:
    queue.show(outcome)
with side:
    queue.progress(outcome)
session.remember_in_address(snapshot.run.id)
