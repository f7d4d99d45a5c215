"""An upload field that reads each file once, and holds the result.

Streamlit's own field forgets its files when its page is left.
"""

from collections.abc import Callable
from typing import TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from rankfilter.errors import RankfilterError
from rankfilter.support.text import one_line

Read = TypeVar("Read")


def show(
    label: str, key: str, hint: str, read: Callable[[str, bytes], Read], *, many: bool
) -> dict[str, tuple[str, Read | str]]:
    """Draw the field, and return the files that it holds, by each upload's id.

    Each value is the file's name with what `read` returned, or with the reason why it could not be read.
    """
    held: dict[str, tuple[str, Read | str]] = st.session_state.setdefault(f"files {key}", {})
    # Each upload gives the widget a new key, which empties it.
    upload_round = st.session_state.setdefault(f"round {key}", 0)
    field_key = f"{key} {upload_round}"

    def take() -> None:
        given = st.session_state[field_key]
        uploads = given if many else filter(None, [given])
        for upload in uploads:
            name = one_line(upload.name)
            for id_, (other, earlier) in list(held.items()):
                is_corrected = other == name and isinstance(earlier, str)
                if is_corrected or not many:
                    del held[id_]
            try:
                held[upload.file_id] = (name, read(name, upload.getvalue()))
            except RankfilterError as error:
                held[upload.file_id] = (name, str(error))
        st.session_state[f"round {key}"] += 1

    st.file_uploader(label, accept_multiple_files=many, key=field_key, help=hint, on_change=take)
    return held


def heading(key: str, id_: str) -> DeltaGenerator:
    """Draw a file's Remove button, and return a container beside it for the file's name."""
    with st.container(horizontal=True, vertical_alignment="center"):
        place = st.container()
        held = st.session_state[f"files {key}"]
        st.button("Remove", key=f"remove-{id_}", type="tertiary", on_click=held.pop, args=(id_, None))
    return place


def clear(key: str) -> None:
    """Forget all the files that a field holds."""
    st.session_state.pop(f"files {key}", None)
