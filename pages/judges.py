import streamlit as st

from rankfilter.ui.judges import comparing

st.title("Judges", anchor=False)
st.caption("A judge scores each source from 0 to 10. See here which one agrees best with your labels.")
comparing.show()
