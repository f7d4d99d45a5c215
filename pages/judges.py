import streamlit as st

from rankfilter.ui import comparing

st.title("Judges", anchor=False)
comparing.show()
