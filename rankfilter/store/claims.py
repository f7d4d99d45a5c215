"""Which cards are about to be shown to whom, so that two reviewers do not label the same by accident."""

import time
from collections import defaultdict
from collections.abc import Sequence

from rankfilter.store.database import Queries

_LEASE_SECONDS = 600


class Claims(Queries):
    def held(self, deck: str) -> dict[str, list[int]]:
        """Each reviewer's candidates, in the order that they will come up."""
        found = defaultdict(list)
        with self._read() as db:
            sql = "SELECT reviewer, candidate_id FROM claims WHERE deck = ? AND until > ? ORDER BY rowid"
            for reviewer, candidate_id in db.execute(sql, [deck, time.time()]):
                found[reviewer].append(candidate_id)
        return found

    def claim(self, deck: str, reviewer: str, candidate_ids: Sequence[int]) -> None:
        with self._write() as db:
            db.execute("DELETE FROM claims WHERE reviewer = ? OR until < ?", [reviewer, time.time()])
            until = time.time() + _LEASE_SECONDS
            db.conn.executemany(
                "INSERT INTO claims VALUES (?, ?, ?, ?)",
                ((deck, reviewer, id_, until) for id_ in candidate_ids),
            )
