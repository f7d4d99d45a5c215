"""Numbered, immutable policies; which one is active; and what each question changes in it."""

import json
from collections.abc import Mapping
from datetime import datetime
from functools import lru_cache
from typing import Any

from sqlite_utils import Database

from rankfilter.domain.policy import Policy
from rankfilter.errors import RankfilterError
from rankfilter.store.database import Queries, now

_NUMBER = "SELECT id FROM policies WHERE identity = ?"


@lru_cache(maxsize=256)
def parse_policy(body: str) -> Policy:
    return Policy.checked(json.loads(body))


def policy_number(db: Database, policy: Policy) -> int:
    """Return the policy's number, storing it if it is new.

    Equal policies share a number, and the workspace's first default policy is number 1.
    """
    is_first = db.execute("SELECT 1 FROM policies").fetchone() is None
    to_store = [Policy(), policy] if is_first else [policy]
    for each in to_store:
        sql = "INSERT OR IGNORE INTO policies (identity, body, created_at) VALUES (?, ?, ?)"
        db.execute(sql, [each.identity, each.model_dump_json(), now()])
    return int(db.execute(_NUMBER, [policy.identity]).fetchone()[0])


class Policies(Queries):
    def active(self) -> tuple[int, Policy]:
        """Return the active policy's number and the policy. A new workspace starts with the default one."""
        with self._read() as db:
            row = db.execute("SELECT policy_id FROM activations ORDER BY id DESC LIMIT 1").fetchone()
        if row is None:
            with self._write() as db:
                if not self.all():
                    policy_number(db, Policy())
                sql = "INSERT OR IGNORE INTO activations (id, policy_id, author, at) VALUES (1, 1, '', ?)"
                db.execute(sql, [now()])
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
        """Return which policy was made active, by whom and when, with the latest first."""
        with self._read() as db:
            rows = db.execute(
                "SELECT policy_id, author, at FROM activations ORDER BY id DESC LIMIT ?", [limit]
            )
            return [(number, author, datetime.fromisoformat(at)) for number, author, at in rows]

    def activate(self, policy: Policy, author: str) -> int:
        """Make the policy the active one, and return its number."""
        if policy.judge.is_imported:
            raise RankfilterError(
                "This policy's scores came from a file, so it cannot judge new runs; choose another judge."
            )
        with self._write() as db:
            if (number := policy_number(db, policy)) != self.active()[0]:
                sql = "INSERT INTO activations (policy_id, author, at) VALUES (?, ?, ?)"
                db.execute(sql, [number, author, now()])
        return number

    def of_question(self, question_id: int) -> dict[str, Any]:
        """Return the values that a question has of its own, by dotted key."""
        with self._read() as db:
            sql = "SELECT changes FROM question_policies WHERE question_id = ? ORDER BY id DESC LIMIT 1"
            row = db.execute(sql, [question_id]).fetchone()
        return dict(json.loads(row[0])) if row else {}

    def set_for_question(self, question_id: int, values: Mapping[str, Any], author: str) -> None:
        """Replace the values that a question has of its own. The earlier ones stay on record."""
        changes = json.dumps(values, default=dict, sort_keys=True)
        with self._write() as db:
            if json.loads(changes) != self.of_question(question_id):
                db.execute(
                    "INSERT INTO question_policies (question_id, changes, author, at) VALUES (?, ?, ?, ?)",
                    [question_id, changes, author, now()],
                )

    def questions_with_their_own(self) -> set[int]:
        """Return the ids of the questions that have, or once had, values of their own."""
        with self._read() as db:
            return {row[0] for row in db.execute("SELECT DISTINCT question_id FROM question_policies")}
