"""Giving labels: one by one, many at once, and as rulings."""

import uuid
from collections.abc import Iterable, Sequence
from dataclasses import replace

from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain.label_state import ruling_of, settle, standing_of
from rankfilter.domain.records import Candidate, Label, LabelEvent
from rankfilter.errors import Overtaken
from rankfilter.store import Store
from rankfilter.store.actions import Action
from rankfilter.store.labels import Edit
from rankfilter.support.text import counted, one_line, shorten

LABELS_PAGE = "labels"  # has a history of its own


def named(candidate: Candidate) -> str:
    """Return a candidate's heading, shortened and in quotation marks, for use in a message."""
    return f"“{shorten(one_line(candidate.heading), 60)}”"


def apply_edit(store: Store, edit: Edit, reviewer: str, place: str = "") -> None:
    """Store an edit from a table or a card. An edit that is sent twice is stored once."""
    with store.transaction():
        if store.labels.edits_of(edit.uid):
            return
        run_id, candidate, standing = _as_it_stands(store, edit.candidate_id)
        ruling = ruling_of(standing)
        if ruling and edit.field == "label" and not edit.undoes:
            # A ruling of "unsure" settles nothing, so whoever is sure has the next word.
            settles_doubt = ruling.label == "unsure" and edit.value in ("keep", "drop")
            changes_own = ruling.reviewer == reviewer and edit.origin == "table"
            if changes_own or (settles_doubt and edit.origin != "audit"):
                edit = replace(edit, origin="ruling")
            elif ruling.reviewer != reviewer and edit.origin == "ruling":
                raise Overtaken(
                    f"{ruling.reviewer} has just ruled {ruling.label} on {named(candidate)}, and that stands."
                )
        _record(store, replace(edit, value=one_line(edit.value)), reviewer, place, run_id, candidate)


def label_many(
    store: Store, outcome: Outcome, indexes: Iterable[int], label: str, reviewer: str, batch: str
) -> None:
    """Give these candidates the same label, as one step of the history whose uid is `batch`."""
    findings, count = outcome.findings, 0
    with store.transaction():
        for index in indexes:
            id_ = findings.candidates[index].id
            seen = (findings.embedding_score(index), findings.judge_score(index), outcome.unaided.word(index))
            ruling = ruling_of(outcome.standings.events.get(index, ()))
            origin = "ruling" if ruling and ruling.reviewer == reviewer else "table"
            edit = Edit(f"{batch}-{id_}", id_, "label", label, *seen, origin=origin, batch=batch)
            count += store.labels.record(edit, reviewer)
        what = f"{label} {counted(count, 'candidate')}"
        store.actions.add(Action(batch, outcome.run.id, "labels", what, {}), reviewer)


def is_a_ruling(standing: Sequence[LabelEvent], reviewer: str) -> bool:
    """Return True if a change by this reviewer would be a ruling.

    It is one if the labels conflict, if there is a ruling already, or if someone else gave a label too.
    """
    return settle(standing) == Label.CONFLICT or any(
        event.is_ruling or (event.label and event.reviewer != reviewer) for event in standing
    )


def correct(store: Store, candidate_id: int, shown: Sequence[LabelEvent], label: str, reviewer: str) -> None:
    """Change a candidate's label, as a correction or a ruling.

    `shown` holds the events that stood on the reviewer's screen. Raise Overtaken if the labels have changed
    since.
    """

    def words(events: Sequence[LabelEvent]) -> set[object]:
        return {(e.reviewer, e.is_ruling, e.label) for e in events if e.label or e.is_ruling}

    with store.transaction():
        run_id, candidate, standing = _as_it_stands(store, candidate_id)
        if words(standing) != words(shown):
            ruling = ruling_of(standing)
            news = f"{ruling.reviewer} has ruled {ruling.label} on" if ruling else "Somebody has relabelled"
            raise Overtaken(f"{news} {named(candidate)} since this page was drawn, so nothing was changed.")
        origin = "ruling" if is_a_ruling(standing, reviewer) else "correction"
        edit = Edit(uuid.uuid4().hex, candidate_id, "label", label, origin=origin)
        _record(store, edit, reviewer, LABELS_PAGE, run_id, candidate)


def is_ruled_by_another(store: Store, candidate_id: int, reviewer: str) -> bool:
    """Return True if someone else has ruled on this candidate, with a ruling other than unsure."""
    ruling = ruling_of(_as_it_stands(store, candidate_id)[2])
    return bool(ruling and ruling.reviewer != reviewer and ruling.label != "unsure")


def _as_it_stands(store: Store, candidate_id: int) -> tuple[int, Candidate, Sequence[LabelEvent]]:
    """Return a candidate's run id, the candidate, and the label events that stand for it."""
    for run_id, candidate, _ in store.candidates.by_ids([candidate_id]):
        history = store.labels.history(store.runs.get(run_id).question.id, candidate.identity)
        return run_id, candidate, standing_of(candidate, history)
    raise Overtaken("An edit was not saved: what it changes is not in this workspace.")


def _record(store: Store, edit: Edit, reviewer: str, place: str, run_id: int, candidate: Candidate) -> None:
    """Store an edit and, if it is new and not an undo, add it to the reviewer's history."""
    if store.labels.record(edit, reviewer) and not edit.undoes:
        if not edit.value:
            verb = f"clear the {edit.field} of"
        elif edit.field == "label":
            verb = f"rule {edit.value} on" if edit.origin == "ruling" else edit.value
        elif edit.field == "note":
            verb = "note on"
        else:
            verb = "pin"
        body = {"candidate": candidate.id} if edit.field == "label" else {}
        store.actions.add(
            Action(edit.uid, run_id, "labels", f"{verb} {named(candidate)}", body), reviewer, place
        )
