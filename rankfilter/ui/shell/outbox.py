"""Receiving edits from the browser.

The browser keeps each edit until it is told that the edit is on disk, and sends all that it still has with
every message. So a rerun, a reload or a restart can delay an edit, but can neither lose nor double it.
"""

from contextlib import nullcontext
from itertools import groupby
from typing import Any

import streamlit as st

from rankfilter.errors import RankfilterError, Unavailable
from rankfilter.review import history
from rankfilter.review.correcting import correct_cell
from rankfilter.review.labelling import apply_edit
from rankfilter.store import Store
from rankfilter.store.actions import State
from rankfilter.store.labels import Edit
from rankfilter.support.text import digest
from rankfilter.ui.shell import access, markup, session
from rankfilter.workspace.sign_in import Person

TABLE_KEY = "table"
CARD_KEY = "card"
_COURIER_KEY = "courier"
UNDONE = "undone label"  # the session's key for the id of the candidate that was last undone or redone
_STEPS_AHEAD = 25

_COURIER_JS = markup.asset("shell/outbox.js") + markup.asset("shell/courier.js")


def receive() -> None:
    """Store the edits that the browser has sent, unless they are stored already.

    Call this before the page is drawn, so that the page shows what was stored. It is not a callback, because
    a rerun could skip one.
    """
    saved: set[str] = st.session_state.setdefault("saved edits", set())
    st.session_state["save error"] = ""
    st.session_state["outbox carried"] = False
    if not (new := [sent for sent in _sent() if sent["uid"] not in saved]):
        return
    store, person = session.workspace().store, access.person()
    st.session_state["refusal"] = ""
    try:
        for are_steps, messages in groupby(new, lambda sent: "step" in sent):
            batch = list(messages)
            with nullcontext() if are_steps else store.transaction():
                for sent in batch:
                    _apply(store, sent, person)
            saved.update(sent["uid"] for sent in batch)
    except RankfilterError as error:  # the browser sends them again
        st.session_state["save error"] = str(error)


def _apply(store: Store, sent: dict[str, Any], person: Person) -> None:
    """Carry out one message, which is a cell's correction, a label edit, an undo or a redo."""
    try:
        if sent.get("field") == "cell":
            correct_cell(
                store,
                sent["uid"],
                sent["candidate_id"],
                sent["column"],
                sent["value"],
                person.name,
                sent.get("place", ""),
            )
        elif "step" not in sent:
            edit = Edit(**{name: value for name, value in sent.items() if name not in ("place", "batch")})
            apply_edit(store, edit, person.name, sent.get("place", ""))
        elif action := history.take(store, sent["step"], sent["action"], sent["turn"], person):
            st.session_state[UNDONE] = action.body.get("candidate")
    except Unavailable:
        raise
    except RankfilterError as error:  # sending it again would not help
        st.session_state["refusal"] = str(error)


def receipt() -> dict[str, Any]:
    """Return the receipt that tells the browser which edits are saved, and of any error or refusal.

    The component that asks for it carries the outbox on this page, so `mount` adds no other.
    """
    st.session_state["outbox carried"] = True
    return {
        "workspace": _name(),
        "saved": [sent["uid"] for sent in _sent() if sent["uid"] in st.session_state["saved edits"]],
        "error": st.session_state["save error"],
        "refusal": st.session_state.get("refusal", ""),
    }


def steps(place: str) -> dict[str, object]:
    """Return the actions that Undo and Redo would take in this place, with the next one first.

    Only the first few are listed. Older ones follow as these are taken.
    """
    actions, reviewer = session.workspace().store.actions, access.reviewer()

    def listed(state: State) -> list[dict[str, object]]:
        return [
            {"uid": each.uid, "turn": each.turn, "what": each.what, "candidate": each.body.get("candidate")}
            for each in actions.stack(place, reviewer, state, _STEPS_AHEAD)
        ]

    return {"place": place, "undo": listed("done"), "redo": listed("undone")}


def _name() -> str:
    """Return the name of the browser's outbox, from the workspace and any reviewer that the tab names.

    Edits that wait in a browser must not be stored as those of whoever uses it next.
    """
    reviewer = access.reviewer()
    uid = session.workspace().store.uid
    return f"{uid}.{digest(reviewer)}" if access.has_own_name() else uid


def mount() -> None:
    """Add a component that carries the outbox, if the page has neither the table nor the card.

    It delivers an edit that was made just before leaving one of those.
    """
    if st.session_state["outbox carried"]:
        return
    if refusal := st.session_state.pop("refusal", ""):
        markup.notice("error", refusal)
    courier = st.components.v2.component("rankfilter.courier", js=_COURIER_JS)
    courier(key=_COURIER_KEY, data={"receipt": receipt()}, on_outbox_change=lambda: None)


def _sent() -> list[dict[str, Any]]:
    """Return the edits that the browser has sent for this workspace and reviewer."""
    messages = [
        (st.session_state.get(key) or {}).get("outbox") for key in (TABLE_KEY, CARD_KEY, _COURIER_KEY)
    ]
    uid = _name()
    return [
        sent for message in messages if message and message["workspace"] == uid for sent in message["edits"]
    ]
