"""What a team needs: reviewers' names, ended sign-ins, and which cards are in whose browser."""

import time
from collections import defaultdict
from collections.abc import Sequence

from rankfilter.domain.regroupings import Regrouping
from rankfilter.store.database import Queries, now
from rankfilter.store.regroupings import add_regroupings

_LEASE_SECONDS = 600
_GRACE_SECONDS = 15  # until a browser has surely heard that a card left its deck


class People(Queries):
    def has_labelled(self, name: str) -> bool:
        with self._read() as db:
            return bool(db.execute("SELECT 1 FROM labels WHERE reviewer = ?", [name]).fetchone())

    def rename(self, old: str, new: str) -> None:
        """Give a reviewer's labels and history a new name.

        Do nothing if the new name has labels already, since it is then another person's.
        """
        with self._write() as db:
            if self.has_labelled(new):
                return
            for table in ("labels", "label_names", "corrections", "actions", "claims"):
                db.execute(f"UPDATE {table} SET reviewer = ? WHERE reviewer = ?", [new, old])
            add_regroupings(db, [Regrouping("rename", old, new, new)])

    def end_session(self, digest: str) -> None:
        """Record that the sign-in with this digest has ended."""
        with self._write() as db:
            db.execute("INSERT OR IGNORE INTO ended_sessions (digest, at) VALUES (?, ?)", [digest, now()])

    def has_ended(self, digest: str) -> bool:
        """Return True if the sign-in with this digest has ended."""
        with self._read() as db:
            return bool(db.execute("SELECT 1 FROM ended_sessions WHERE digest = ?", [digest]).fetchone())


class Claims(Queries):
    """The record of which cards are in whose browser. A claim lapses unless it is renewed."""

    def held(self, deck: str) -> dict[str, list[int]]:
        """Return the ids of each reviewer's candidates, in the order that they will come up."""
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
        """Claim these candidates for a reviewer, whose other claims then soon lapse.

        Those in `taken` leave the decks of other reviewers.
        """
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
                "INSERT INTO claims (deck, reviewer, candidate_id, until) VALUES (?, ?, ?, ?)",
                ((deck, reviewer, id_, now + _LEASE_SECONDS) for id_ in candidate_ids),
            )
