"""What each question's runs have had, as digests."""

import json
from collections.abc import Iterable, Sequence

from rankfilter.domain.records import Run
from rankfilter.store.database import Queries
from rankfilter.store.questions import wording_digests
from rankfilter.support.text import short_digest

_DUE = "SELECT id FROM runs WHERE sighted_revision != revision AND status = 'done'"
_OF_FAMILY = "question IN (SELECT value FROM json_each(:wordings)) AND run_id < :run"


class Sightings(Queries):
    """A run is entered only when a later one asks, or before it is pruned: most questions are asked once."""

    def due(self, before: Run | None = None) -> list[int]:
        """The runs to enter: a question's before this one, or else all."""
        with self._read() as db:
            if before is None:
                return [row[0] for row in db.execute(_DUE)]
            sql = f"{_DUE} AND question_id = ? AND +id < ?"
            return [row[0] for row in db.execute(sql, [before.question.id, before.id])]

    def enter(self, run: Run, marks: Iterable[tuple[int, int]]) -> None:
        question = short_digest(run.question.key)
        rows = sorted((question, mark, site, run.id) for mark, site in marks)
        with self._write() as db:
            db.conn.executemany(
                """INSERT INTO sightings VALUES (?, ?, ?, ?)
                   ON CONFLICT DO UPDATE SET run_id = excluded.run_id WHERE excluded.run_id < run_id""",
                rows,
            )
            db.execute("UPDATE runs SET sighted_revision = ? WHERE id = ?", [run.revision, run.id])

    def any_before(self, run: Run) -> bool:
        with self._read() as db:
            sql = f"SELECT 1 FROM sightings WHERE {_OF_FAMILY}"
            return db.execute(sql, self._values(run)).fetchone() is not None

    def before(self, run: Run, marks: Sequence[int]) -> list[tuple[int, int]]:
        """Those of the marks that an earlier run left, each with its site."""
        with self._read() as db:
            sql = f"""SELECT mark, site FROM sightings
                      WHERE {_OF_FAMILY} AND mark IN (SELECT value FROM json_each(:marks))"""
            return db.execute(sql, self._values(run) | {"marks": json.dumps(marks)}).fetchall()

    def _values(self, run: Run) -> dict[str, object]:
        with self._read() as db:
            return {"wordings": wording_digests(db, run.question), "run": run.id}
