import streamlit as st

from rankfilter.ui.labels import label_files, label_list, question_list, site_list
from rankfilter.ui.shell import session
from rankfilter.ui.widgets import calibrate_steps

SECTIONS = {
    "Browse": label_list.browse,
    "Agreement": label_list.team,
    "Questions": question_list.questions,
    "Domains": site_list.show,
    "Import": label_files.importing,
    "Export": label_files.exporting,
}

# Fixtures have moved into Calibrate, and links to their old section still work.
if st.query_params.get("section") == "Fixture":
    calibrate_steps.switch_to(calibrate_steps.LOCK_IN)

st.title("Labels", anchor=False)
SECTIONS[session.section("section", list(SECTIONS))]()
