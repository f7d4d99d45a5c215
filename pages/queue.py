import streamlit as st

from rankfilter.ui.queue import deck, progress
from rankfilter.ui.shell import markup, session
from rankfilter.ui.widgets import run_status

snapshot = session.snapshot(session.run_to_review())
outcome = snapshot.under()

with st.container(horizontal=True, vertical_alignment="center"):
    markup.show(run_status.heading(snapshot.run))
    session.run_picker(snapshot.run)

cards, side = st.columns([3, 1.2], gap="large")
with cards:
    deck.show(outcome)
with side:
    progress.show(outcome)
session.remember_in_address(snapshot.run.id)
