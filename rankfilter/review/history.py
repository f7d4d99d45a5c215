"""Undoing and redoing whatever a reviewer did."""

from contextlib import nullcontext
from dataclasses import replace
from typing import Literal

from rankfilter.domain.regroupings import Regrouping
from rankfilter.errors import Overtaken
from rankfilter.review import blocking, by_hand, correcting
from rankfilter.review.labelling import is_ruled_by_another
from rankfilter.store import Store
from rankfilter.store.actions import Action
from rankfilter.workspace.sign_in import Person

Step = Literal["undo", "redo"]


def take(store: Store, step: Step, uid: str, turn: int, by: Person) -> Action | None:
    """Undo or redo an action, and return it.

    Return None if the action is no longer as it was shown, as after a second click. Raise Overtaken if a
    later change has made the step impossible.
    """

    def as_shown() -> Action | None:
        action = store.actions.get(uid, by.name)
        wanted = ("done" if step == "undo" else "undone", turn)
        return action if action and (action.state, action.turn) == wanted else None

    if (action := as_shown()) is None:
        return None
    changes_candidates = action.kind in ("add", "remove") or action.body.get("new")
    lock = store.runs.held(action.run_id) if changes_candidates else nullcontext()
    with lock, store.transaction():
        if not as_shown():
            return None
        possible = _take(store, step, action, by)
        if possible:
            store.actions.mark(uid, "undone" if step == "undo" else "done")
        else:
            store.actions.mark(uid, "gone")
    if not possible:
        raise Overtaken(f"Cannot {step} “{action.what}”, since it has been changed again elsewhere.")
    return action


def _take(store: Store, step: Step, action: Action, by: Person) -> bool:
    """Carry out the step as the action's kind requires, and return True if that was possible."""
    match action.kind:
        case "labels":
            return _labels(store, step, action, by.name)
        case "cell":
            return correcting.take(store, action, by.name, undo=step == "undo")
        case "block":
            blocking.set_blocked(store, action, step == "redo", by)
            if action.body.get("new"):  # a group that was split or joined since then stays as it is
                _swap(store, step, action, by)
            return True
        case "regroup":
            return _swap(store, step, action, by)
    present = (action.kind == "add") == (step == "redo")  # redoing an addition, or undoing a removal
    return by_hand.set_present(store, action, present, Regrouping(step, action.uid, "", by.name))


def _swap(store: Store, step: Step, action: Action, by: Person) -> bool:
    """Put an action's old groups in the place of its new ones, or the reverse."""
    old, new = action.body["old"], action.body["new"]
    out, back = (new, old) if step == "undo" else (old, new)
    return store.candidates.swap(action.run_id, out, back, Regrouping(step, action.uid, "", by.name))


def _labels(store: Store, step: Step, action: Action, reviewer: str) -> bool:
    """Undo or redo an action's label edits, and return True if any took effect.

    Each redo stores the edits again, under uids that tell the turns apart.
    """
    any_taken = False
    for edit in store.labels.edits_of(action.uid):
        turn = action.turn + 1 if step == "redo" else action.turn
        uid = f"{edit.uid}~{turn}" if turn else edit.uid
        if step == "undo":
            store.labels.record(replace(edit, uid=f"undo-{uid}", undoes=uid), reviewer)
            any_taken |= store.labels.is_undone(uid)
        elif edit.origin != "ruling" or not is_ruled_by_another(store, edit.candidate_id, reviewer):
            any_taken |= store.labels.record(replace(edit, uid=uid), reviewer)
    return any_taken
