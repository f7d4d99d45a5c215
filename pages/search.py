import streamlit as st

from rankfilter.ui.search import ask, run_list, run_panel
from rankfilter.ui.shell import session

run_id = session.opened_run()
first_visit = run_id is None and not session.workspace().store.runs.unarchived(1)

welcome = st.container()  # always there, so that the form below keeps its place
if first_visit:
    welcome.title("Which sources are worth reading?", anchor=False)
    welcome.write(
        "Ask the web, the literature or your own files. rankfilter groups the duplicates, scores every "
        "source and says why it keeps or drops each one. You have the last word."
    )
ask.show(first_visit=first_visit)

if run_id is not None:
    run_panel.show(run_id)
    run_list.of_question(run_id)
if not first_visit:
    run_list.questions()
