"""The table of a candidate's label history."""

from collections.abc import Sequence

from rankfilter.domain.records import LabelEvent
from rankfilter.ui.shell import markup, session
from rankfilter.ui.shell.markup import Html, tag

_PLACES = {"table": "Review", "queue": "Queue", "correction": "Labels", "independent": "import, blind"}


def history_table(history: Sequence[LabelEvent]) -> Html:
    """Return a table of label events, with the latest first, or a note if there are none."""
    if not history:
        return tag("p", "Nobody has labelled this source for this question yet.", css="rf-small")
    return markup.grid(
        ["When", "Who", "What", "Where", "Scores on screen"],
        list(map(_history_row, reversed(history))),
        "rf-history",
    )


def _history_row(event: LabelEvent) -> list[object]:
    if event.changed == "label":
        if not event.label:
            what = "cleared the label"
        elif event.is_ruling:
            what = f"ruled {event.label}"
        else:
            what = f"labelled {event.label}"
        if event.drop_reason:
            what += f" ({event.drop_reason})"
    elif event.changed == "pin":
        what = "pinned it" if event.pin else "unpinned it"
    else:
        what = f"noted “{event.note}”" if event.note else "cleared the note"
    scores = f"embedding {markup.score(event.embedding_score)}, judge {markup.score(event.judge_score, 0)}"
    return [
        session.local_time(event.at),
        event.reviewer,
        f"undo: {what}" if event.undoes else what,
        _PLACES.get(event.origin, event.origin),
        scores,
    ]
