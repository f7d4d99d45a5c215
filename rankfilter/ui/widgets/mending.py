"""Correcting a label outside the Review page, with an undo history of its own."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from rankfilter.decisions.certificate_status import resting_on
from rankfilter.decisions.pool import Item
from rankfilter.domain.records import LabelEvent
from rankfilter.errors import Overtaken
from rankfilter.review import history
from rankfilter.review.labelling import LABELS_PAGE, correct, is_a_ruling
from rankfilter.store.actions import State
from rankfilter.ui.shell import access, markup, session
from rankfilter.workspace.sign_in import Person

_RULING = "Others labelled this too, so yours is a ruling. Their labels stay on record."


def undo_and_redo() -> None:
    """Draw the buttons that undo and redo this reviewer's latest corrections."""
    store, person = session.workspace().store, access.person()
    steps: dict[history.Step, State] = {"undo": "done", "redo": "undone"}
    with st.container(horizontal=True, vertical_alignment="center"):
        for step, state in steps.items():
            for action in store.actions.stack(LABELS_PAGE, person.name, state, 1):
                st.button(
                    step.capitalize(),
                    key=f"{step}-{action.uid}-{action.turn}",
                    icon=f":material/{step}:",
                    on_click=_attempt,
                    args=(partial(history.take, store, step, action.uid, action.turn),),
                )
                markup.small(action.what)
    with st.container():
        if message := st.session_state.pop("overtaken", ""):
            markup.notice("warning", message)


def button(
    text: str, item: Item, standing: Sequence[LabelEvent], label: str, *, is_given: bool = False
) -> None:
    """Draw a button that gives a candidate this label.

    `standing` holds the candidate's labels as the page shows them. With `is_given`, the button marks the
    present label and does nothing.
    """

    def give(person: Person) -> None:
        correct(session.workspace().store, item.candidate.id, standing, label, person.name)

    st.button(
        text,
        key=f"{label}-{item.candidate.id}",
        help=_RULING if is_a_ruling(standing, access.reviewer()) else None,
        type="primary" if is_given else "secondary",
        on_click=None if is_given else _attempt,
        args=(give,),
    )


def warn_of_a_certificate(item: Item) -> None:
    """Show a warning if a certificate rests on this candidate's label."""
    for number in resting_on(session.workspace().store, item.run.question.id, [item.candidate]).values():
        markup.notice("warning", f"Certificate {number} rests on this label. Changing it withdraws that.")


def _attempt(change: Callable[[Person], object]) -> None:
    """Make a change. If another change has overtaken it, keep the message for `undo_and_redo` to show."""
    try:
        change(access.person())
    except Overtaken as error:
        st.session_state["overtaken"] = str(error)
