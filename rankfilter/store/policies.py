"""Numbered, immutable policies, and which one is active."""

import json
from datetime import datetime
from functools import lru_cache

from sqlite_utils import Database

from rankfilter.domain.policy import Policy, preset
from rankfilter.errors import RankfilterError
from rankfilter.store.database import Queries, now

_NUMBER = "SELECT id FROM policies WHERE identity = ?"


@lru_cache(maxsize=256)
def parse_policy(body: str) -> Policy:
    return Policy.checked(json.loads(body))


def policy_number(db: Database, policy: Policy) -> int:
    """Stores the policy if it is new. Equal policies share a number, and the first default is 1."""
    is_new = db.execute("SELECT 1 FROM policies").fetchone() is None
    for each in (*[preset("web")] * is_new, policy):
        sql = "INSERT OR IGNORE INTO policies (identity, body, created_at) VALUES (?, ?, ?)"
        db.execute(sql, [each.identity, each.model_dump_json(), now()])
    return int(db.execute(_NUMBER, [policy.identity]).fetchone()[0])


class Policies(Queries):
    def active(self) -> tuple[int, Policy]:
        with self._read() as db:
            row = db.execute("SELECT policy_id FROM activations ORDER BY id DESC LIMIT 1").fetchone()
        if row is None:
            with self._write() as db:
                if not self.all():
                    policy_number(db, preset("web"))
                db.execute("INSERT OR IGNORE INTO activations VALUES (1, 1, '', ?)", [now()])
            return self.active()
        return row[0], self.get(row[0])

    def get(self, number: int) -> Policy:
        with self._read() as db:
            row = db.execute("SELECT body FROM policies WHERE id = ?", [str(number)]).fetchone()
        if row is None:
            raise RankfilterError(f"There is no policy {number}; 'rankfilter policy list' shows the numbers.")
        return parse_policy(row[0])

    def number_of(self, policy: Policy) -> int | None:
        with self._read() as db:
            row = db.execute(_NUMBER, [policy.identity]).fetchone()
        return row[0] if row else None

    def all(self) -> dict[int, Policy]:
        with self._read() as db:
            return {
                row[0]: parse_policy(row[1])
                for row in db.execute("SELECT id, body FROM policies ORDER BY id")
            }

    def history(self, limit: int) -> list[tuple[int, str, datetime]]:
        """Which was made active, by whom and when, latest first."""
        with self._read() as db:
            rows = db.execute(
                "SELECT policy_id, author, at FROM activations ORDER BY id DESC LIMIT ?", [limit]
            )
            return [(number, author, datetime.fromisoformat(at)) for number, author, at in rows]

    def active_at(self, moment: datetime) -> Policy:
        with self._read() as db:
            sql = "SELECT policy_id FROM activations WHERE at <= ? ORDER BY id DESC LIMIT 1"
            row = db.execute(sql, [moment.isoformat(timespec="milliseconds")]).fetchone()
        return self.get(row[0] if row else 1)

    def activate(self, policy: Policy, author: str) -> int:
        if policy.judge.is_imported:
            raise RankfilterError(
                "This policy's scores came from a file, so it cannot judge new runs; choose another judge."
            )
        with self._write() as db:
            if (number := policy_number(db, policy)) != self.active()[0]:
                db.execute("INSERT INTO activations VALUES (NULL, ?, ?, ?)", [number, author, now()])
        return number
