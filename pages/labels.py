import streamlit as st

from rankfilter.ui.labels import label_files, label_list, question_list
from rankfilter.ui.shell import session

SECTIONS = {
    "Browse": label_list.browse,
    "Agreement": label_list.team,
    "Questions": question_list.questions,
    "Domains": question_list.domains,
    "Import": label_files.importing,
    "Export": label_files.exporting,
    "Fixture": label_files.making_a_fixture,
}

st.title("Labels", anchor=False)
SECTIONS[session.section("section", list(SECTIONS))]()
