"""What programs were given, which later labels and thresholds do not change."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pydantic_core import from_json, to_json

from rankfilter.store.database import Queries


@dataclass(frozen=True)
class Delivery:
    given: frozenset[int]  # candidates' ids
    context: str  # as JSON


class Deliveries(Queries):
    def record(
        self, run_id: int, given: Sequence[int], context: object, fates: Mapping[int, tuple[str, str]]
    ) -> None:
        """`fates` has each candidate's decision and why, by its id."""
        values = [
            json.dumps(given),
            json.dumps(context, ensure_ascii=False, indent=2),
            to_json(fates).decode(),
        ]
        with self._write() as db:
            db.execute("INSERT INTO deliveries VALUES (?, ?, ?, ?)", [run_id, *values])

    def of_run(self, run_id: int) -> Delivery | None:
        with self._read() as db:
            sql = "SELECT candidate_ids, context FROM deliveries WHERE run_id = ?"
            row = db.execute(sql, [run_id]).fetchone()
        return Delivery(frozenset(json.loads(row[0])), row[1]) if row else None

    def fates(self, run_id: int) -> dict[int, tuple[str, str]]:
        """Empty for a run of format 1."""
        with self._read() as db:
            row = db.execute("SELECT fates FROM deliveries WHERE run_id = ?", [run_id]).fetchone()
        return {int(id_): tuple(fate) for id_, fate in from_json(row[0] if row else "{}").items()}

    def enter(self, batch: str, position: int, run_id: int) -> None:
        with self._write() as db:
            db.execute("INSERT OR REPLACE INTO batch_items VALUES (?, ?, ?)", [batch, position, run_id])

    def answered(self, batch: str) -> dict[int, int]:
        """Runs, by their question's place in a batch that has not ended."""
        with self._read() as db:
            sql = "SELECT position, run_id FROM batch_items JOIN deliveries USING (run_id) WHERE batch = ?"
            return dict(db.execute(sql, [batch]))

    def end(self, batch: str) -> None:
        with self._write() as db:
            db.execute("DELETE FROM batch_items WHERE batch = ?", [batch])
