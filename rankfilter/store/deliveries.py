"""What each question's runs have found, and what programs were given."""

import json
import uuid
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from pydantic_core import from_json, to_json

from rankfilter.domain.records import Question, Run
from rankfilter.store.database import Queries
from rankfilter.store.questions import wording_digests
from rankfilter.store.run_locks import RunLock
from rankfilter.support.text import short_digest

_DUE = "SELECT id FROM runs WHERE sighted_revision != revision AND status = 'done'"
_OF_FAMILY = "question IN (SELECT value FROM json_each(:wordings)) AND run_id < :run"


@dataclass(frozen=True)
class Delivery:
    """What a run gave to the program that called it."""

    given: frozenset[int]  # candidates' ids
    context: str  # as JSON
    known: frozenset[int] | None  # those that had been delivered before; None in formats 1 and 2
    printer: str  # empty once the caller has it


class Deliveries(Queries):
    """The record of what programs were given.

    A command records a delivery before it prints it, and may be killed in between. So until it is printed, a
    delivery counts only for as long as its printer holds a lock. What a killed command never printed is new
    again, and two commands at once still give nothing twice.
    """

    def record(
        self,
        run_id: int,
        given: Sequence[int],
        context: object,
        fates: Mapping[int, tuple[str, str]],
        known: Sequence[int],
        printer: str,
    ) -> None:
        """Store what a run gave. `fates` has each candidate's decision and why, by its id."""
        values = [
            json.dumps(given),
            json.dumps(context, ensure_ascii=False, indent=2),
            to_json(fates).decode(),
            json.dumps(known),
            printer,
        ]
        with self._write() as db:
            sql = """INSERT OR REPLACE INTO deliveries
                     (run_id, candidate_ids, context, fates, known, printer, entered)
                     VALUES (?, ?, ?, ?, ?, ?, 0)"""
            db.execute(sql, [run_id, *values])

    @contextmanager
    def printing(self) -> Iterator[str]:
        """Yield the name of a printer, whose lock is held meanwhile."""
        printer = uuid.uuid4().hex
        lock = self._lock(printer)
        lock.acquire(-1)
        try:
            yield printer
        finally:
            lock.release()

    def mark_printed(self, run_id: int) -> None:
        with self._write() as db:
            db.execute("UPDATE deliveries SET printer = '' WHERE run_id = ?", [run_id])

    def of_run(self, run_id: int) -> Delivery | None:
        with self._read() as db:
            sql = "SELECT candidate_ids, context, known, printer FROM deliveries WHERE run_id = ?"
            row = db.execute(sql, [run_id]).fetchone()
        if row is None:
            return None
        given, context, known, printer = row
        return Delivery(
            frozenset(json.loads(given)), context, known and frozenset(json.loads(known)), printer
        )

    def state_of(self, question_id: int) -> tuple[float, ...]:
        """Return a value that changes with each further delivery for a question."""
        with self._read() as db:
            sql = """SELECT count(*), total(run_id), total(length(candidate_ids)) FROM runs
                     JOIN deliveries ON run_id = id WHERE question_id = ?"""
            return tuple(db.execute(sql, [question_id]).fetchone())

    def unentered(self, question_id: int | None = None) -> list[int]:
        """Return the runs whose deliveries count, and have left no digests yet: a question's, or all."""
        sql = "SELECT run_id, printer FROM deliveries WHERE NOT entered"
        with self._read() as db:
            if question_id is None:
                rows = db.execute(sql).fetchall()
            else:
                sql += " AND run_id IN (SELECT id FROM runs WHERE question_id = ?)"
                rows = db.execute(sql, [question_id]).fetchall()
        return [run_id for run_id, printer in rows if not printer or not self._was_lost(run_id, printer)]

    def enter_marks(self, run: Run, marks: Iterable[tuple[int, int]]) -> None:
        """Keep the digests of a delivery, unless it may still be lost."""
        question = short_digest(run.question.key)
        rows = sorted((question, mark, site) for mark, site in marks)
        with self._write() as db:
            sql = "UPDATE deliveries SET entered = 1 WHERE run_id = ? AND printer = ''"
            if db.execute(sql, [run.id]).rowcount:
                db.conn.executemany(
                    "INSERT OR IGNORE INTO delivered (question, mark, site) VALUES (?, ?, ?)", rows
                )

    def has_marks(self, question: Question) -> bool:
        sql = "SELECT 1 FROM delivered WHERE question IN (SELECT value FROM json_each(?))"
        with self._read() as db:
            return db.execute(sql, [wording_digests(db, question)]).fetchone() is not None

    def marks_among(self, question: Question, marks: Sequence[int]) -> list[tuple[int, int]]:
        """Return those of the marks that the question's entered deliveries left, each with its site."""
        sql = """SELECT mark, site FROM delivered WHERE question IN (SELECT value FROM json_each(?))
                 AND mark IN (SELECT value FROM json_each(?))"""
        with self._read() as db:
            return db.execute(sql, [wording_digests(db, question), json.dumps(marks)]).fetchall()

    def _was_lost(self, run_id: int, printer: str) -> bool:
        """Return True if the printer ended without printing the delivery."""
        if not (lock := self._lock(printer)).acquire(0):
            return False
        lock.release()
        delivery = self.of_run(run_id)  # it may have been printed since it was listed
        return delivery is None or delivery.printer == printer

    def _lock(self, printer: str) -> RunLock:
        return RunLock(self._connections.locks / f"run-printer-{printer}.lock")

    def fates(self, run_id: int) -> dict[int, tuple[str, str]]:
        """Return each candidate's decision and its reason as delivered, by id. A run of format 1 has none."""
        with self._read() as db:
            row = db.execute("SELECT fates FROM deliveries WHERE run_id = ?", [run_id]).fetchone()
        return {int(id_): tuple(fate) for id_, fate in from_json(row[0] if row else "{}").items()}

    def enter(self, batch: str, position: int, run_id: int) -> None:
        """Record the run for the question at this position in a batch."""
        with self._write() as db:
            sql = "INSERT OR REPLACE INTO batch_items (batch, position, run_id) VALUES (?, ?, ?)"
            db.execute(sql, [batch, position, run_id])

    def answered(self, batch: str) -> dict[int, int]:
        """Return the ids of the delivered runs, by their question's place in a batch that has not ended."""
        with self._read() as db:
            sql = "SELECT position, run_id FROM batch_items JOIN deliveries USING (run_id) WHERE batch = ?"
            return dict(db.execute(sql, [batch]))

    def end(self, batch: str) -> None:
        """Forget the runs of a batch that has ended."""
        with self._write() as db:
            db.execute("DELETE FROM batch_items WHERE batch = ?", [batch])


class Sightings(Queries):
    """Digests of what each question's runs have found, which outlive pruning.

    Most questions are asked once, so a run is entered only when a later one asks, or before it is pruned.
    """

    def due(self, before: Run | None = None) -> list[int]:
        """Return the ids of the runs to enter: those of this run's question that came before it, or all."""
        with self._read() as db:
            if before is None:
                return [row[0] for row in db.execute(_DUE)]
            sql = f"{_DUE} AND question_id = ? AND +id < ?"
            return [row[0] for row in db.execute(sql, [before.question.id, before.id])]

    def enter(self, run: Run, marks: Iterable[tuple[int, int]]) -> None:
        """Store the marks that a run left, each with its site and the first run that had it."""
        question = short_digest(run.question.key)
        rows = sorted((question, mark, site, run.id) for mark, site in marks)
        with self._write() as db:
            db.conn.executemany(
                """INSERT INTO sightings (question, mark, site, run_id) VALUES (?, ?, ?, ?)
                   ON CONFLICT DO UPDATE SET run_id = excluded.run_id WHERE excluded.run_id < run_id""",
                rows,
            )
            db.execute("UPDATE runs SET sighted_revision = ? WHERE id = ?", [run.revision, run.id])

    def any_before(self, run: Run) -> bool:
        """Return True if an earlier run of the same question left any mark."""
        with self._read() as db:
            sql = f"SELECT 1 FROM sightings WHERE {_OF_FAMILY}"
            return db.execute(sql, self._values(run)).fetchone() is not None

    def before(self, run: Run, marks: Sequence[int]) -> list[tuple[int, int]]:
        """Return those of the marks that an earlier run left, each with its site."""
        with self._read() as db:
            sql = f"""SELECT mark, site FROM sightings
                      WHERE {_OF_FAMILY} AND mark IN (SELECT value FROM json_each(:marks))"""
            return db.execute(sql, self._values(run) | {"marks": json.dumps(marks)}).fetchall()

    def _values(self, run: Run) -> dict[str, object]:
        with self._read() as db:
            return {"wordings": wording_digests(db, run.question), "run": run.id}
