"""Each reviewer's history: what they can undo, and redo."""

import json
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from rankfilter.store.database import Queries

State = Literal["done", "undone", "gone"]

_COLUMNS = "uid, run_id, kind, what, body, state, turn"


class Action(NamedTuple):
    uid: str
    run_id: int
    kind: Literal["labels", "cell", "block", "regroup", "add", "remove"]
    what: str  # as in "Undo: block example.org"
    body: Mapping[str, Any]
    state: State = "done"
    turn: int = 0


class Actions(Queries):
    def add(self, action: Action, reviewer: str, place: str = "") -> None:
        """Only once. What was undone before it can no longer be redone."""
        where = [place or place_of(action.run_id), reviewer]
        with self._write() as db:
            sql = f"INSERT OR IGNORE INTO actions ({_COLUMNS}, place, reviewer) VALUES ({', '.join('?' * 9)})"
            if db.execute(sql, [*action[:4], json.dumps(action.body), *action[5:], *where]).rowcount:
                db.execute(
                    "UPDATE actions SET state = 'gone' WHERE place = ? AND reviewer = ? AND state = 'undone'",
                    where,
                )

    def get(self, uid: str, reviewer: str) -> Action | None:
        return next(iter(self._select("uid = ? AND reviewer = ?", [uid, reviewer])), None)

    def stack(self, place: str, reviewer: str, state: State, limit: int) -> list[Action]:
        """The next to be undone, or redone, comes first."""
        order = "DESC" if state == "done" else "ASC"
        where = f"place = ? AND reviewer = ? AND state = ? ORDER BY id {order} LIMIT ?"
        return self._select(where, [place, reviewer, state, limit])

    def mark(self, uid: str, state: State) -> None:
        with self._write() as db:
            db.execute(
                "UPDATE actions SET state = ?, turn = turn + ? WHERE uid = ?", [state, state == "done", uid]
            )

    def _select(self, where: str, values: list[object]) -> list[Action]:
        with self._read() as db:
            rows = db.execute(f"SELECT {_COLUMNS} FROM actions WHERE {where}", values).fetchall()
        return [Action(*row)._replace(body=json.loads(row[4])) for row in rows]


def place_of(run_id: int) -> str:
    """Its table and its queues share one history."""
    return f"run {run_id}"
