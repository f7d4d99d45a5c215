"""The cards that show one candidate at a time for labelling.

The deck lives in the browser, so a key press can only label the card on screen.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

import streamlit as st

from rankfilter.domain import addresses
from rankfilter.domain.columns import Cells, Column
from rankfilter.domain.records import Candidate, Question
from rankfilter.support.queries import keywords
from rankfilter.support.text import shorten
from rankfilter.ui.shell import access, markup, outbox, session
from rankfilter.ui.widgets import words

_MAX_CHARS = 6_000
_MAX_DUPLICATES = 8
_PARTS: dict[str, Any] = {
    "html": markup.asset("widgets/card.html"),
    "css": markup.asset("widgets/card.css"),
    "js": "".join(
        map(markup.asset, ("shell/outbox.js", "widgets/history.js", "widgets/marks.js", "widgets/card.js"))
    ),
}


def card(
    question: Question,
    candidate: Candidate,
    note: str = "",
    scores: Mapping[str, object] | None = None,
    *,
    new: bool = False,
    dispute: str = "",
    cells: Cells | None = None,
) -> dict[str, object]:
    """Return what the browser needs to draw one candidate's card.

    Without `scores` and `cells` the card is blind, since they never reach the browser.
    """
    others = (
        session.workspace().store.candidates.members(candidate.id, _MAX_DUPLICATES + 1)[1:]
        if candidate.hit_count > 1
        else ()
    )
    screening = session.workspace().store.questions.screening(question.id)
    return {
        "id": candidate.id,
        "question": question.text,
        "criteria": [
            _line(column, cells) for column in question.columns if cells is not None or column.is_criterion
        ],
        "words": words.highlights(screening)
        | {"asked": [word for word in keywords(question.text) if len(word) > 1]},
        "reasons": screening.reasons_with(question.criteria),
        "title": candidate.title,
        "text": shorten(candidate.snippet, _MAX_CHARS) or ("" if candidate.title else candidate.url),
        "link": addresses.link(candidate.url),
        "origin": words.origin(candidate, new=new),
        "duplicates": [
            " · ".join(filter(None, (shorten(m.hit.title, 120), m.hit.link, m.hit.source))) for m in others
        ],
        "note": note,
        "scores": scores,
        "dispute": dispute,
    }


def _line(column: Column, cells: Cells | None) -> dict[str, str]:
    """Return a card's line for one criterion or field. A blind card gets only the name."""
    if cells is None:
        return {"name": column.name, "value": "", "quote": ""}
    if (cell := cells.get(column.key)) is None:
        return {"name": column.name, "value": "not checked", "quote": ""}
    value = cell.value or "not stated"
    return {
        "name": column.name,
        "value": f"{value} (a hint)" if cell.by == "model" else value,
        "quote": cell.quote,
    }


def show(
    deck: str, cards: Sequence[Mapping[str, object]], origin: str, empty: str, place: str, aids: str = ""
) -> None:
    """Show the first card. A new `deck` starts afresh; new `aids` change only reasons and highlights."""
    data = {"deck": deck, "cards": cards, "origin": origin, "empty": empty, "aids": aids}
    data["reviewer"] = access.reviewer()
    st.components.v2.component("rankfilter.card", **_PARTS)(
        key=outbox.CARD_KEY,
        data=data | {"receipt": outbox.receipt(), "history": outbox.steps(place)},
        on_outbox_change=lambda: None,
    )


def undone_first(order: Iterable[int], places: Mapping[int, int]) -> Iterable[int]:
    """Return the order with the card whose label was just undone in front, since it must be in the deck."""
    index = places.get(st.session_state.get(outbox.UNDONE) or 0)
    return order if index is None else chain([index], order)
