"""Each reviewer's history: what they can undo, and redo."""

import json
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from rankfilter.store.database import Queries

State = Literal["done", "undone", "gone"]

_COLUMNS = "uid, run_id, kind, what, body, state, turn"


class Action(NamedTuple):
    """Something that a reviewer did and can undo. `turn` counts how often it was redone."""

    uid: str
    run_id: int
    kind: Literal["labels", "cell", "block", "regroup", "add", "remove"]
    what: str  # as in "Undo: block example.org"
    body: Mapping[str, Any]
    state: State = "done"
    turn: int = 0


class Actions(Queries):
    def add(self, action: Action, reviewer: str, place: str = "") -> None:
        """Store an action, unless it is stored already. What was undone before it can no longer be redone."""
        where = [place or place_of(action.run_id), reviewer]
        with self._write() as db:
            sql = f"INSERT OR IGNORE INTO actions ({_COLUMNS}, place, reviewer) VALUES ({', '.join('?' * 9)})"
            values = [action.uid, action.run_id, action.kind, action.what, json.dumps(action.body)]
            if db.execute(sql, [*values, action.state, action.turn, *where]).rowcount:
                db.execute(
                    "UPDATE actions SET state = 'gone' WHERE place = ? AND reviewer = ? AND state = 'undone'",
                    where,
                )

    def get(self, uid: str, reviewer: str) -> Action | None:
        return next(iter(self._select("uid = ? AND reviewer = ?", [uid, reviewer])), None)

    def stack(self, place: str, reviewer: str, state: State, limit: int) -> list[Action]:
        """Return a reviewer's actions in this state, starting with the next to be undone or redone."""
        order = "DESC" if state == "done" else "ASC"
        where = f"place = ? AND reviewer = ? AND state = ? ORDER BY id {order} LIMIT ?"
        return self._select(where, [place, reviewer, state, limit])

    def mark(self, uid: str, state: State) -> None:
        """Set an action's state. Marking it as done is a redo, which starts its next turn."""
        with self._write() as db:
            if state == "done":
                db.execute("UPDATE actions SET state = ?, turn = turn + 1 WHERE uid = ?", [state, uid])
            else:
                db.execute("UPDATE actions SET state = ? WHERE uid = ?", [state, uid])

    def _select(self, where: str, values: list[object]) -> list[Action]:
        with self._read() as db:
            rows = db.execute(f"SELECT {_COLUMNS} FROM actions WHERE {where}", values).fetchall()
        return [Action(*row)._replace(body=json.loads(row[4])) for row in rows]


def place_of(run_id: int) -> str:
    """Return the name of a run's history, which its table and its queues share."""
    return f"run {run_id}"
