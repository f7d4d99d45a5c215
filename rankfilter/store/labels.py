"""The append-only log of labels, kept by question and document."""

import json
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from sqlite_utils import Database

from rankfilter.identity import Identity
from rankfilter.records import LabelEvent
from rankfilter.store.candidates import parse_identity
from rankfilter.store.database import Table, now


@dataclass(frozen=True)
class Edit:
    """A change to one field, so that saving a note cannot wipe a label given in another tab."""

    uid: str
    candidate_id: int
    field: Literal["label", "note"]
    value: str  # empty clears the field
    embedding_score: float | None = None  # these three: what the reviewer saw
    judge_score: int | None = None
    decision: str | None = None
    undoes: str | None = None


class Labels(Table):
    def record(self, edit: Edit, reviewer: str, origin: str = "table") -> bool:
        """True once the edit is on disk, where it goes only once. False if there is no such candidate."""
        with self._write() as db:
            if db.execute(
                "SELECT 1 FROM labels WHERE uid = ? OR undoes = ?", [edit.uid, edit.undoes]
            ).fetchone():
                return True
            if (shown := _shown(db, edit.candidate_id)) is None:
                return False
            identity = parse_identity(shown["keys"], shown["aliases"])
            own = [
                event for event in _history(db, shown["question_id"], identity) if event.reviewer == reviewer
            ]
            state = {"label": own[-1].label, "note": own[-1].note} if own else {"label": None, "note": ""}
            state[edit.field] = edit.value or (None if edit.field == "label" else "")
            row = shown | state | {
                "uid": edit.uid,
                "reviewer": reviewer,
                "at": now(),
                "changed": edit.field,
                "origin": origin,
                "undoes": edit.undoes,
                "embedding_score": edit.embedding_score,
                "judge_score": edit.judge_score,
                "decision": edit.decision,
            }  # fmt: skip
            label_id = db.table("labels").insert(row).last_rowid
            db.conn.executemany(
                "INSERT INTO label_names VALUES (?, ?)", ((n, label_id) for n in identity.names)
            )
        return True

    def since(self, question_id: int, last_id: int = 0) -> list[LabelEvent]:
        with self._read() as db:
            sql = "SELECT * FROM labels WHERE question_id = ? AND id > ? ORDER BY id"
            return [_event(row) for row in db.query(sql, [question_id, last_id])]

    def history(self, question_id: int, identity: Identity) -> list[LabelEvent]:
        with self._read() as db:
            return _history(db, question_id, identity)

    def undoable(self, run_id: int, reviewer: str, limit: int) -> list[Edit]:
        """The edits that would undo this reviewer's latest ones in a run, newest first, without uids yet."""
        edits = []
        with self._read() as db:
            for row in list(db.query(
                """SELECT * FROM labels WHERE run_id = ? AND reviewer = ? AND undoes IS NULL
                   AND NOT EXISTS (SELECT 1 FROM labels AS later WHERE later.undoes = labels.uid)
                   ORDER BY id DESC LIMIT ?""",
                [run_id, reviewer, limit],
            )):  # fmt: skip
                event = _event(row)
                history = _history(db, row["question_id"], event.identity)
                earlier = [other for other in history if other.reviewer == reviewer and other.id < event.id]
                before = getattr(earlier[-1], event.changed) if earlier else None
                edits.append(Edit("", row["candidate_id"], event.changed, before or "", undoes=event.uid))
        return edits


def _shown(db: Database, candidate_id: int) -> dict[str, Any] | None:
    rows = db.query(
        """SELECT candidates.id AS candidate_id, run_id, question_id, criteria, keys, aliases,
                  title, snippet, url, date
           FROM candidates JOIN runs ON runs.id = run_id JOIN questions ON questions.id = question_id
           WHERE candidates.id = ?""",
        [candidate_id],
    )
    return next(iter(list(rows)), None)


def _history(db: Database, question_id: int, identity: Identity) -> list[LabelEvent]:
    # The plus keeps SQLite from scanning the question's whole log instead of looking the names up.
    rows = db.query(
        """SELECT * FROM labels WHERE +question_id = ? AND id IN
           (SELECT label_id FROM label_names WHERE name IN (SELECT value FROM json_each(?))) ORDER BY id""",
        [question_id, json.dumps(identity.names)],
    )
    return [event for event in map(_event, rows) if event.identity.matches(identity)]


def _event(row: dict[str, Any]) -> LabelEvent:
    return LabelEvent(
        id=row["id"],
        uid=row["uid"],
        identity=parse_identity(row["keys"], row["aliases"]),
        reviewer=row["reviewer"],
        at=datetime.fromisoformat(row["at"]),
        label=row["label"],
        note=row["note"],
        changed=row["changed"],
        origin=row["origin"],
        undoes=row["undoes"],
        embedding_score=row["embedding_score"],
        judge_score=row["judge_score"],
    )
