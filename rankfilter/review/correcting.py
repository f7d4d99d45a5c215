"""Correcting a cell: a reviewer's verdict on a criterion, or their value for a field."""

from rankfilter.domain.columns import VERDICTS
from rankfilter.errors import Overtaken, RankfilterError
from rankfilter.review.labelling import named
from rankfilter.store import Store
from rankfilter.store.actions import Action
from rankfilter.support.text import one_line, shorten

MAX_VALUE_CHARS = 500


def correct_cell(
    store: Store, uid: str, candidate_id: int, column_key: str, value: str, reviewer: str, place: str = ""
) -> None:
    """Store a correction as one step of the history. An empty value gives the cell back to the filter."""
    value = one_line(value)
    with store.transaction():
        found = store.candidates.by_ids([candidate_id])
        asked = store.runs.get(found[0][0]).question if found else None
        # The whole question shows today's columns, also beside a candidate from an earlier run.
        columns = (*asked.columns, *store.questions.get(asked.id).columns) if asked else ()
        column = next((each for each in columns if each.key == column_key), None)
        if column is None:
            raise Overtaken("An edit was not saved: what it changes is not in this workspace.")
        if column.is_criterion and value not in ("", *VERDICTS):
            raise RankfilterError("A criterion is met, not met or unclear; choose one of those.")
        if len(value) > MAX_VALUE_CHARS:
            raise RankfilterError(f"A value takes at most {MAX_VALUE_CHARS} characters; shorten it.")
        if store.corrections.record(uid, candidate_id, column_key, value, reviewer):
            run_id, candidate, _ = found[0]
            what = f"correct “{shorten(column.name, 30)}” of {named(candidate)}"
            body = {"id": candidate_id, "column": column_key, "value": value}
            store.actions.add(Action(uid, run_id, "cell", what, body), reviewer, place)


def take(store: Store, action: Action, reviewer: str, *, undo: bool) -> bool:
    """Undo a correction, or redo it under a uid that tells the turns apart. Return True if it is stored."""
    id_, column, value = action.body["id"], action.body["column"], action.body["value"]
    if not undo:
        return store.corrections.record(f"{action.uid}~{action.turn + 1}", id_, column, value, reviewer)
    uid = f"{action.uid}~{action.turn}" if action.turn else action.uid
    return store.corrections.record(f"undo-{uid}", id_, column, "", reviewer, undoes=uid)
