"""Which cards are in whose browser, so that two reviewers do not label the same by accident."""

import time
from collections import defaultdict
from collections.abc import Sequence

from rankfilter.store.database import Queries

_LEASE_SECONDS = 600
_GRACE_SECONDS = 15  # until a browser has surely heard that a card left its deck


class Claims(Queries):
    def held(self, deck: str) -> dict[str, list[int]]:
        """Each reviewer's candidates, in the order that they will come up."""
        found = defaultdict(list)
        with self._read() as db:
            sql = """SELECT reviewer, candidate_id FROM claims WHERE deck = ? AND until > ?
                     ORDER BY until DESC, rowid"""
            for reviewer, candidate_id in db.execute(sql, [deck, time.time()]):
                found[reviewer].append(candidate_id)
        return found

    def claim(
        self, deck: str, reviewer: str, candidate_ids: Sequence[int], taken: Sequence[int] = ()
    ) -> None:
        """`taken` leave the decks of others."""
        now = time.time()
        with self._write() as db:
            db.execute("DELETE FROM claims WHERE until < ?", [now])
            db.execute(
                "UPDATE claims SET until = min(until, ?) WHERE reviewer = ?", [now + _GRACE_SECONDS, reviewer]
            )
            db.conn.executemany(
                "DELETE FROM claims WHERE deck = ? AND candidate_id = ? AND (reviewer = ? OR ?)",
                ((deck, id_, reviewer, id_ in taken) for id_ in candidate_ids),
            )
            db.conn.executemany(
                "INSERT INTO claims VALUES (?, ?, ?, ?)",
                ((deck, reviewer, id_, now + _LEASE_SECONDS) for id_ in candidate_ids),
            )
