"""The append-only log of labels, kept by question and document."""

import json
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from sqlite_utils import Database

from rankfilter.identity import Identity, document_keys, fingerprint
from rankfilter.policy import Example
from rankfilter.records import LabelEvent
from rankfilter.rulings import Rulings
from rankfilter.store.candidates import members, parse_identity
from rankfilter.store.database import Connections, Table, now
from rankfilter.store.rulings import RulingLog
from rankfilter.text import shorten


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
    def __init__(self, connections: Connections, rulings: RulingLog) -> None:
        super().__init__(connections)
        self._rulings = rulings

    def record(self, edit: Edit, reviewer: str, origin: str = "table") -> bool:
        """True once the edit is on disk, where it goes only once. False if there is no such candidate."""
        with self._write() as db:
            if db.execute(
                "SELECT 1 FROM labels WHERE uid = ? OR undoes = ?", [edit.uid, edit.undoes]
            ).fetchone():
                return True
            if (shown := _shown(db, edit.candidate_id)) is None:
                return False
            history = self.history(shown["question_id"], _identity(shown, self._rulings.current()))
            own = [event for event in history if event.reviewer == reviewer]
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
            names = parse_identity(shown["keys"], shown["aliases"]).names
            db.conn.executemany("INSERT INTO label_names VALUES (?, ?)", ((n, label_id) for n in names))
        return True

    def since(self, question_id: int, last_id: int = 0) -> list[LabelEvent]:
        rulings = self._rulings.current()
        with self._read() as db:
            sql = "SELECT * FROM labels WHERE question_id = ? AND id > ? ORDER BY id"
            return [_event(row, rulings) for row in db.query(sql, [question_id, last_id])]

    def history(self, question_id: int, identity: Identity) -> list[LabelEvent]:
        rulings = self._rulings.current()
        with self._read() as db:
            # The plus keeps SQLite from scanning the question's whole log instead of looking the names up.
            rows = db.query(
                """SELECT * FROM labels WHERE +question_id = ? AND id IN
                   (SELECT label_id FROM label_names WHERE name IN (SELECT value FROM json_each(?)))
                   ORDER BY id""",
                [question_id, json.dumps(identity.names)],
            )
            events = [_event(row, rulings) for row in rows]
        return [event for event in events if event.identity.matches(identity)]

    def examples(self, limit: int) -> list[Example]:
        """Up to `limit` keeps and as many drops that nobody disputes: overrides first, then the latest.

        A document that has a blind or independent label is never offered, since those measure the judge.
        """
        with self._read() as db:
            rows = db.execute(
                """WITH standing AS (
                       SELECT max(id), * FROM labels
                       GROUP BY question_id, json_extract(keys, '$[0]'), reviewer
                   ), settled AS (
                       SELECT max(id), * FROM standing AS own WHERE label IN ('keep', 'drop') AND NOT EXISTS (
                           SELECT 1 FROM label_names JOIN labels ON labels.id = label_id
                           WHERE name = json_extract(own.keys, '$[0]') AND question_id = own.question_id
                           AND origin IN ('audit', 'independent')
                       ) GROUP BY question_id, json_extract(keys, '$[0]') HAVING count(DISTINCT label) = 1
                   )
                   SELECT text, json_extract(keys, '$[0]'), title, snippet, label, note FROM (
                       SELECT *, row_number() OVER (
                           PARTITION BY label ORDER BY coalesce(decision != label, 0) DESC, id DESC
                       ) AS place FROM settled
                   ) JOIN questions ON questions.id = question_id WHERE place <= ? ORDER BY place""",
                [limit],
            ).fetchall()
        return [
            Example(
                question=asked,
                document=key,
                title=shorten(title, 200),
                text=shorten(text, 400),
                label=label,
                note=shorten(note, 200),
            )
            for asked, key, title, text, label, note in rows
        ]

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
                event = _event(row, self._rulings.current())
                history = self.history(row["question_id"], event.identity)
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
    for row in list(rows):
        [lead] = members(db, candidate_id, limit=1)
        return row | {"shown": json.dumps([fingerprint(lead.hit), lead.document, *document_keys(lead.hit)])}
    return None


def _identity(row: dict[str, Any], rulings: Rulings) -> Identity:
    identity = parse_identity(row["keys"], row["aliases"])
    return rulings.narrow(identity, json.loads(row["shown"])) if rulings.last_id else identity


def _event(row: dict[str, Any], rulings: Rulings) -> LabelEvent:
    return LabelEvent(
        id=row["id"],
        uid=row["uid"],
        identity=_identity(row, rulings),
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
