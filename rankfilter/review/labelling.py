"""Giving labels: one by one, many at once, and as rulings."""

import uuid
from collections.abc import Iterable, Sequence
from dataclasses import replace

from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain.records import Label, LabelEvent
from rankfilter.domain.standings import settle
from rankfilter.store import Store
from rankfilter.store.labels import Edit
from rankfilter.support.text import one_line


def apply_edits(store: Store, edits: Iterable[Edit], reviewer: str) -> int:
    """As one change; an edit that names a batch undoes it. Gives how many named nothing in this workspace."""
    lost = 0
    with store.transaction():
        for edit in edits:
            if edit.batch:
                store.labels.undo_batch(edit.batch, reviewer)
            else:
                lost += not store.labels.record(replace(edit, value=one_line(edit.value)), reviewer)
    return lost


def label_many(
    store: Store, outcome: Outcome, indexes: Iterable[int], label: str, reviewer: str, batch: str
) -> None:
    findings = outcome.findings
    with store.transaction():
        for index in indexes:
            id_ = findings.candidates[index].id
            seen = (findings.embedding_score(index), findings.judge_score(index), outcome.unaided.word(index))
            store.labels.record(Edit(f"{batch}-{id_}", id_, "label", label, *seen, batch=batch), reviewer)


def correction(candidate_id: int, standing: Sequence[LabelEvent], label: str, reviewer: str) -> Edit:
    """Changing a label that others gave too is a ruling."""
    disputed = settle(standing) == Label.CONFLICT or any(
        event.is_ruling or (event.label and event.reviewer != reviewer) for event in standing
    )
    return Edit(uuid.uuid4().hex, candidate_id, "label", label, origin="ruling" if disputed else "correction")
