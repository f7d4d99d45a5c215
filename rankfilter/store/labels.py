"""The append-only log of labels, kept by question and document."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, NamedTuple

from sqlite_utils import Database

from rankfilter.domain.identity import Identity
from rankfilter.domain.keys import document_keys, fingerprint
from rankfilter.domain.records import BLIND_ORIGINS, LabelEvent
from rankfilter.domain.regroupings import Regroupings
from rankfilter.store.candidates import members, parse_identity
from rankfilter.store.database import Connections, Queries, now
from rankfilter.store.questions import FAMILY
from rankfilter.store.regroupings import RegroupingLog

EVENT_COLUMNS = """keys, aliases, shown, at, id, uid, reviewer, label, note, changed, origin, undoes,
            embedding_score, judge_score, drop_reason, pin"""
_NOT_UNDONE = "undoes IS NULL AND NOT EXISTS (SELECT 1 FROM labels AS later WHERE later.undoes = labels.uid)"


@dataclass(frozen=True)
class Edit:
    """A change to one field, so that saving a note cannot wipe a label given in another tab."""

    uid: str
    candidate_id: int
    field: Literal["label", "note", "pin"]
    value: str  # empty clears the field
    embedding_score: float | None = None  # these three: the filter's, as the reviewer saw them
    judge_score: int | None = None
    decision: str | None = None
    undoes: str | None = None  # then the value is the one before that event, whatever is given here
    origin: str = "table"
    drop_reason: str = ""
    batch: str | None = None  # edits that were made as one, and are undone as one


class Shown(NamedTuple):
    """The criteria and the text that were on screen when a label was given."""

    criteria: str
    title: str
    snippet: str


class Labels(Queries):
    def __init__(self, connections: Connections, regroupings: RegroupingLog) -> None:
        super().__init__(connections)
        self._regroupings = regroupings

    def record(self, edit: Edit, reviewer: str) -> bool:
        """Store an edit, and return True once it is on disk. Sent twice, it is stored once.

        Return False if there is no such candidate, or if the edit undoes an event that is not among the
        reviewer's own for that candidate. An undo that a later edit has overtaken stores nothing, and returns
        True.
        """
        with self._write() as db:
            if db.execute(
                "SELECT 1 FROM labels WHERE uid = ? OR undoes = ?", [edit.uid, edit.undoes]
            ).fetchone():
                return True
            if (shown := shown_of(db, edit.candidate_id)) is None:
                return False
            history = self.history(shown.pop("family"), self._identity_of(shown), reviewer)
            own = [event for event in history if event.is_ruling == (edit.origin == "ruling")]
            if edit.undoes and edit.undoes not in (event.uid for event in own):
                return False
            if edit.undoes and _since(own, edit.undoes):
                return True  # nothing of it is left to take back
            row = shown | _state(own, edit) | {
                "uid": edit.uid,
                "reviewer": reviewer,
                "at": now(),
                "changed": edit.field,
                "origin": edit.origin,
                "undoes": edit.undoes,
                "batch": edit.batch,
                "embedding_score": edit.embedding_score,
                "judge_score": edit.judge_score,
                "decision": edit.decision,
            }  # fmt: skip
            sql = f"INSERT INTO labels ({', '.join(row)}) VALUES (:{', :'.join(row)})"
            label_id = db.conn.execute(sql, row).lastrowid
            names = parse_identity(shown["keys"], shown["aliases"]).names
            db.conn.executemany(
                "INSERT INTO label_names (question_id, name, reviewer, label_id) VALUES (?, ?, ?, ?)",
                ((shown["question_id"], name, reviewer, label_id) for name in names),
            )
            if edit.field == "label" and edit.origin not in BLIND_ORIGINS:
                sql = """INSERT INTO teaching_labels (label_id, question_id, site)
                         SELECT ?, ?, domain FROM candidates WHERE id = ?"""
                db.execute(sql, [label_id, shown["question_id"], edit.candidate_id])
        return True

    def since(self, question_id: int, last_id: int = 0) -> list[LabelEvent]:
        """Return a question's events after the one with this id, with the oldest first."""
        return self._events(f"question_id IN {FAMILY} AND id > :last", question=question_id, last=last_id)

    def since_blind(self, question_id: int) -> list[tuple[LabelEvent, Shown]]:
        """Return the labels that were not undone, from the first blind one on, each with what was shown."""
        first = f"SELECT min(id) FROM labels WHERE question_id IN {FAMILY} AND origin IN {BLIND_ORIGINS}"
        where = f"question_id IN {FAMILY} AND id >= ({first}) AND changed = 'label'"
        with self._read() as db:
            events = self._events(f"{where} AND {_NOT_UNDONE}", question=question_id)
            sql = f"SELECT id, criteria, title, snippet FROM labels WHERE {where}"
            shown = {row[0]: Shown(*row[1:]) for row in db.execute(sql, {"question": question_id})}
        return [(event, shown[event.id]) for event in events]

    def compared(self, question_id: int) -> list[LabelEvent]:
        """Return the question's events that judges were compared on."""
        where = f"question_id IN {FAMILY} AND +id IN (SELECT label_id FROM compared_labels)"
        return self._events(where, question=question_id)

    def compared_count(self) -> int:
        with self._read() as db:
            return int(db.execute("SELECT count(*) FROM compared_labels").fetchone()[0])

    def mark_compared(self, label_ids: Iterable[int]) -> None:
        """Record that judges were compared on these labels, so the labels may have helped to choose one."""
        with self._write() as db:
            db.conn.executemany("INSERT OR IGNORE INTO compared_labels (label_id) VALUES (?)", zip(label_ids))

    def history(self, question_id: int, identity: Identity, reviewer: str | None = None) -> list[LabelEvent]:
        """Return a document's events in a question with the oldest first: one reviewer's, or everybody's."""
        own = "" if reviewer is None else "AND reviewer = :reviewer"
        events = self._events(
            f"""id IN (SELECT label_id FROM label_names WHERE question_id IN {FAMILY}
                       AND name IN (SELECT value FROM json_each(:names)) {own})""",
            question=question_id,
            names=json.dumps(identity.names),
            reviewer=reviewer,
        )
        return [event for event in events if event.identity.matches(identity)]

    def edits_of(self, name: str) -> list[Edit]:
        """Return the edit with this uid, or the edits of the batch with this name."""
        with self._read() as db:
            rows = db.execute(
                """SELECT uid, candidate_id, changed, CASE changed WHEN 'note' THEN note WHEN 'pin' THEN pin
                          ELSE coalesce(label, '') END,
                          embedding_score, judge_score, decision, NULL, origin, drop_reason
                   FROM labels WHERE uid = :name OR batch = :name ORDER BY id""",
                {"name": name},
            )
            return [Edit(*row) for row in rows]

    def is_undone(self, uid: str) -> bool:
        with self._read() as db:
            return bool(db.execute("SELECT 1 FROM labels WHERE undoes = ?", [uid]).fetchone())

    def last_id(self, question_id: int = 0) -> int:
        """Return the id of a question's last event, or without a question of the whole log; 0 if none."""
        sql = "SELECT coalesce(max(id), 0) FROM labels"
        if question_id:
            sql += f" WHERE question_id IN {FAMILY}"
        with self._read() as db:
            return int(db.execute(sql, {"question": question_id}).fetchone()[0])

    def _identity_of(self, row: dict[str, Any]) -> Identity:
        return identity_now(row["keys"], row["aliases"], row["shown"], self._regroupings.current())

    def _events(self, where: str, **values: object) -> list[LabelEvent]:
        regroupings = self._regroupings.current()
        with self._read() as db:
            rows = db.execute(f"SELECT {EVENT_COLUMNS} FROM labels WHERE {where} ORDER BY id", values)
            return [_event(row, regroupings) for row in rows]


def _event(row: tuple[Any, ...], regroupings: Regroupings) -> LabelEvent:
    event = LabelEvent(
        identity_now(row[0], row[1], row[2], regroupings), datetime.fromisoformat(row[3]), *row[4:]
    )
    # The fields that it only carries along may have been given for the part that has left its group.
    has_parted = regroupings.unjoined and len(event.identity.keys) < len(json.loads(row[0]))
    return event.alone() if has_parted else event


def _since(own: list[LabelEvent], uid: str) -> set[str]:
    """Return the uids of the reviewer's later edits of this event's field that still stand.

    An audit's label may be one of them.
    """
    place = next((place for place, event in enumerate(own) if event.uid == uid), len(own))
    later = [event for event in own[place + 1 :] if event.changed == own[place].changed]
    return {event.uid for event in later if not event.undoes} - {event.undoes for event in later}


def _state(own: list[LabelEvent], edit: Edit) -> dict[str, Any]:
    """Return the reviewer's label, note and pin as they stand after the edit."""

    def after(events: list[LabelEvent]) -> dict[str, Any]:
        blank = {"label": None, "drop_reason": "", "note": "", "pin": ""}
        return {name: getattr(events[-1], name) for name in blank} if events else blank

    if edit.undoes:
        undone_at = next((place for place, event in enumerate(own) if event.uid == edit.undoes), 0)
        new = after(own[:undone_at])
    else:
        new = {
            "label": edit.value or None,
            "drop_reason": edit.drop_reason,
            "note": edit.value,
            "pin": edit.value,
        }
    changed = ["label", "drop_reason"] if edit.field == "label" else [edit.field]
    return after(own) | {name: new[name] for name in changed}


def shown_of(db: Database, candidate_id: int) -> dict[str, Any] | None:
    """Return what an event records of the candidate on screen, or None if there is no such candidate."""
    rows = db.query(
        """SELECT candidates.id AS candidate_id, run_id, asked_id AS question_id, question_id AS family,
                  questions.criteria, keys, aliases, title, snippet, url, date
           FROM candidates JOIN runs ON runs.id = run_id JOIN questions ON questions.id = question_id
           WHERE candidates.id = ?""",
        [candidate_id],
    )
    for row in list(rows):
        [lead] = members(db, candidate_id, limit=1)
        return row | {"shown": json.dumps([fingerprint(lead.hit), lead.document, *document_keys(lead.hit)])}
    return None


def identity_now(keys: str, aliases: str, shown: str, regroupings: Regroupings) -> Identity:
    """Return the documents that an event is about, after any splits since."""
    identity = parse_identity(keys, aliases)
    is_group = aliases.count('"hit:') > 1
    return regroupings.narrow(identity, json.loads(shown)) if regroupings.last_id or is_group else identity
