"""Every attempt at a final check."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from rankfilter.store.database import Queries, now
from rankfilter.store.questions import FAMILY


@dataclass(frozen=True)
class Attempt:
    """One try at a final check, whose sample is the first `size` of the unread candidates."""

    number: int  # among its question's, in any run
    unread: Sequence[int]  # candidates' ids, in a random order
    size: int

    @property
    def sample(self) -> Sequence[int]:
        return self.unread[: self.size]


class FinalChecks(Queries):
    def next_number(self, question_id: int) -> int:
        with self._read() as db:
            sql = f"SELECT count(*) + 1 FROM final_checks WHERE question_id IN {FAMILY}"
            return int(db.execute(sql, {"question": question_id}).fetchone()[0])

    def add(self, run_id: int, attempt: Attempt, author: str) -> None:
        with self._write() as db:
            db.execute(
                """INSERT INTO final_checks (question_id, run_id, attempt, unread, size, author, at)
                   SELECT asked_id, id, ?, ?, ?, ?, ? FROM runs WHERE id = ?""",
                [attempt.number, json.dumps(attempt.unread), attempt.size, author, now(), run_id],
            )

    def of_run(self, run_id: int) -> list[Attempt]:
        """Return a run's attempts, with the latest first."""
        with self._read() as db:
            sql = "SELECT attempt, unread, size FROM final_checks WHERE run_id = ? ORDER BY id DESC"
            return [Attempt(row[0], json.loads(row[1]), row[2]) for row in db.execute(sql, [run_id])]
