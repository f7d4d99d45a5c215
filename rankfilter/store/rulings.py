"""The log of reviewers' splits and joins."""

from collections.abc import Sequence

from sqlite_utils import Database

from rankfilter.rulings import Ruling, Rulings
from rankfilter.store.database import Connections, Table, now


def add_rulings(db: Database, rulings: Sequence[Ruling]) -> None:
    db.conn.executemany(
        "INSERT INTO rulings VALUES (NULL, ?, ?, ?, ?, ?)",
        ((ruling.kind, ruling.key, ruling.other, ruling.reviewer, now()) for ruling in rulings),
    )


class RulingLog(Table):
    def __init__(self, connections: Connections) -> None:
        super().__init__(connections)
        self._known = Rulings()

    def current(self) -> Rulings:
        """Asked at every edit, so the log is read again only when it has grown."""
        with self._read() as db:
            [last_id] = db.execute("SELECT coalesce(max(id), 0) FROM rulings").fetchone()
            if (known := self._known).last_id != last_id:
                sql = "SELECT kind, key, other, reviewer FROM rulings WHERE id <= ? ORDER BY id"
                known = self._known = Rulings.of(
                    (Ruling(*row) for row in db.execute(sql, [last_id])), last_id
                )
        return known
