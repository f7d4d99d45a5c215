import streamlit as st

from rankfilter.ui.judges import comparing

st.title("Judges", anchor=False)
comparing.show()
