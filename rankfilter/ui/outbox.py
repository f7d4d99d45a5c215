"""Receiving edits from the browser.

The browser keeps each edit until it is told that the edit is on disk, and sends all that it still has with
every message. So a rerun, a reload or a restart can delay an edit, but can neither lose nor double it.
"""

from dataclasses import replace
from typing import Any

import streamlit as st

from rankfilter.errors import RankfilterError
from rankfilter.store.labels import Edit
from rankfilter.text import one_line
from rankfilter.ui import markup, session

TABLE_KEY = "table"
_COURIER_KEY = "courier"

_COURIER_JS = markup.asset("outbox.js") + markup.asset("courier.js")


def receive() -> None:
    """Before the page is drawn, so that it shows what was stored. A callback could be skipped by a rerun."""
    saved: set[str] = st.session_state.setdefault("saved edits", set())
    st.session_state["save error"] = ""
    try:
        for sent in _sent():
            if sent["uid"] not in saved:
                edit = replace(Edit(**sent), value=one_line(sent["value"]))
                if not session.workspace().store.labels.record(edit, session.reviewer()):
                    markup.notice(
                        "error", "An edit was not saved: its candidate is no longer in this workspace."
                    )
                saved.add(edit.uid)
    except RankfilterError as error:
        st.session_state["save error"] = str(error)


def receipt() -> dict[str, Any]:
    return {
        "workspace": session.workspace().store.uid,
        "saved": [sent["uid"] for sent in _sent() if sent["uid"] in st.session_state["saved edits"]],
        "error": st.session_state["save error"],
    }


def mount() -> None:
    """For pages without the table: delivers an edit that was made just before leaving it."""
    courier = st.components.v2.component("rankfilter.courier", js=_COURIER_JS)
    courier(key=_COURIER_KEY, data={"receipt": receipt()}, on_outbox_change=lambda: None)


def _sent() -> list[dict[str, Any]]:
    messages = [(st.session_state.get(key) or {}).get("outbox") for key in (TABLE_KEY, _COURIER_KEY)]
    uid = session.workspace().store.uid
    return [
        sent for message in messages if message and message["workspace"] == uid for sent in message["edits"]
    ]
