import streamlit as st

from rankfilter.ui.collections import collection_list

st.title("Collections", anchor=False)
st.caption(
    "Index your own files once, then ask them any question, as you would a search provider. "
    "A collection is searched by its words and by their meaning, on this computer."
)

left, right = st.columns(2, gap="large")
with left:
    st.subheader("Add records", anchor=False)
    collection_list.form()
with right:
    st.subheader("Your collections", anchor=False)
    collection_list.listing()
