"""The log of reviewers' splits and joins."""

from collections.abc import Sequence
from dataclasses import astuple

from sqlite_utils import Database

from rankfilter.domain.regroupings import Regrouping, Regroupings
from rankfilter.store.database import Connections, Queries, now


def add_regroupings(db: Database, regroupings: Sequence[Regrouping]) -> None:
    sql = "INSERT INTO regroupings (kind, key, other, reviewer, action, at) VALUES (?, ?, ?, ?, ?, ?)"
    db.conn.executemany(sql, ((*astuple(each), now()) for each in regroupings))


class RegroupingLog(Queries):
    def __init__(self, connections: Connections) -> None:
        super().__init__(connections)
        self._known = Regroupings()

    def current(self) -> Regroupings:
        """Return the splits and joins that stand.

        This is asked at every edit, so the log is read again only when it has grown.
        """
        with self._read() as db:
            [last_id] = db.execute("SELECT coalesce(max(id), 0) FROM regroupings").fetchone()
            if (known := self._known).last_id != last_id:
                sql = "SELECT kind, key, other, reviewer, action FROM regroupings WHERE id <= ? ORDER BY id"
                known = self._known = Regroupings.of(
                    [Regrouping(*row) for row in db.execute(sql, [last_id])], last_id
                )
        return known
