"""Receiving edits from the browser.

The browser keeps each edit until it is told that the edit is on disk, and sends all that it still has with
every message. So a rerun, a reload or a restart can delay an edit, but can neither lose nor double it.
"""

from typing import Any

import streamlit as st

from rankfilter.errors import RankfilterError
from rankfilter.review.labelling import apply_edits
from rankfilter.store.labels import Edit
from rankfilter.support.text import digest
from rankfilter.ui.shell import access, markup, session

TABLE_KEY = "table"
CARD_KEY = "card"
_COURIER_KEY = "courier"

_COURIER_JS = markup.asset("shell/outbox.js") + markup.asset("shell/courier.js")


def receive() -> None:
    """Before the page is drawn, so that it shows what was stored. A callback could be skipped by a rerun."""
    saved: set[str] = st.session_state.setdefault("saved edits", set())
    st.session_state["save error"] = ""
    st.session_state["outbox carried"] = False
    if not (new := [Edit(**sent) for sent in _sent() if sent["uid"] not in saved]):
        return
    try:
        lost = apply_edits(session.workspace().store, new, access.reviewer())
    except RankfilterError as error:
        st.session_state["save error"] = str(error)
        return
    saved.update(edit.uid for edit in new)
    if lost:
        markup.notice("error", "An edit was not saved: what it changes is not in this workspace.")


def receipt() -> dict[str, Any]:
    """Whichever component asks for it carries the outbox on this page."""
    st.session_state["outbox carried"] = True
    return {
        "workspace": _name(),
        "saved": [sent["uid"] for sent in _sent() if sent["uid"] in st.session_state["saved edits"]],
        "error": st.session_state["save error"],
    }


def _name() -> str:
    """Edits that wait in a browser must not be stored as those of whoever uses it next."""
    named = access.is_shared() or "reviewer" in st.session_state
    return session.workspace().store.uid + f".{digest(access.reviewer())}" * named


def mount() -> None:
    """For pages without the table or the card: delivers an edit that was made just before leaving it."""
    if st.session_state["outbox carried"]:
        return
    courier = st.components.v2.component("rankfilter.courier", js=_COURIER_JS)
    courier(key=_COURIER_KEY, data={"receipt": receipt()}, on_outbox_change=lambda: None)


def _sent() -> list[dict[str, Any]]:
    messages = [
        (st.session_state.get(key) or {}).get("outbox") for key in (TABLE_KEY, CARD_KEY, _COURIER_KEY)
    ]
    uid = _name()
    return [
        sent for message in messages if message and message["workspace"] == uid for sent in message["edits"]
    ]
