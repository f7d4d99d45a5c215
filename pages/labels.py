import streamlit as st

from rankfilter.ui.labels import label_files, label_list, question_list, site_list
from rankfilter.ui.shell import session

SECTIONS = {
    "Browse": label_list.browse,
    "Agreement": label_list.team,
    "Questions": question_list.questions,
    "Domains": site_list.show,
    "Import": label_files.importing,
    "Export": label_files.exporting,
    "Fixture": label_files.making_a_fixture,
}

st.title("Labels", anchor=False)
SECTIONS[session.section("section", list(SECTIONS))]()
