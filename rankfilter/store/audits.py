"""Frozen pools, the audits of them, and certificates."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from datetime import datetime
from functools import cache
from typing import Any

from pydantic_core import from_json

from rankfilter.domain.identity import question_key
from rankfilter.domain.policy import Policy
from rankfilter.domain.promises import Terms
from rankfilter.domain.records import Fingerprint, Question
from rankfilter.store.database import Queries, now
from rankfilter.store.policies import parse_policy, policy_number


@dataclass(frozen=True)
class Audit:
    id: int
    pool_id: int
    policy: Policy  # its rules, embedder and judge count; its thresholds do not
    terms: Terms
    outside_rules: int
    examples: int  # left out since their labels taught or chose something
    author: str
    at: datetime


@dataclass(frozen=True)
class Issued:
    """A stored certificate."""

    number: int
    audit_id: int
    policy_number: int
    at: datetime
    body: Mapping[str, Any]

    @property
    def fingerprint(self) -> Fingerprint:
        return Fingerprint(**self.body["fingerprint"])

    @property
    def served_by(self) -> list[tuple[str, str]]:
        """The models that scored its sample, each with its endpoint if that is known."""
        return [(each["model"], each["endpoint"]) for each in self.body["served_by"]]

    @property
    def sample_ids(self) -> list[int]:
        return [item["candidate"] for item in self.body["sample"]]


class Audits(Queries):
    def start(
        self,
        pool_digest: str,
        order: Sequence[int],
        policy: Policy,
        terms: Terms,
        left_out: tuple[int, int],
        author: str,
    ) -> int:
        """Freeze a pool in this order, store an audit of it, and return the audit's id.

        A pool that was frozen before keeps its order, and the same terms again are the same audit. `left_out`
        holds the audit's `outside_rules` and `examples`.
        """
        with self._write() as db:
            sql = "INSERT OR IGNORE INTO pools (digest) VALUES (?) RETURNING id"
            if new := db.execute(sql, [pool_digest]).fetchone():
                db.conn.executemany(
                    "INSERT INTO pool_items (pool_id, position, candidate_id) VALUES (?, ?, ?)",
                    ((new[0], *item) for item in enumerate(order)),
                )
            [pool_id] = db.execute("SELECT id FROM pools WHERE digest = ?", [pool_digest]).fetchone()
            sql = """INSERT INTO audits (pool_id, policy_id, recall, confidence, keeps, outside_rules,
                                         examples, author, at, promise, at_least)
                     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
                     ON CONFLICT DO UPDATE SET id = id RETURNING id"""
            values = [pool_id, policy_number(db, policy), terms.recall, terms.confidence, terms.keeps]
            values += [*left_out, author, now(), terms.promise, terms.at_least]
            return int(db.execute(sql, values).fetchone()[0])

    def all(self) -> list[Audit]:
        """Return every audit, with the latest first."""
        with self._read() as db:
            rows = db.query(
                "SELECT body, audits.* FROM audits JOIN policies ON policies.id = policy_id "
                "ORDER BY audits.id DESC"
            )
            return [
                Audit(
                    row["id"],
                    row["pool_id"],
                    parse_policy(row["body"]),
                    Terms(*(row[field.name] for field in fields(Terms))),
                    row["outside_rules"],
                    row["examples"],
                    row["author"],
                    datetime.fromisoformat(row["at"]),
                )
                for row in rows
            ]

    def get(self, id_: int) -> Audit:
        return next(audit for audit in self.all() if audit.id == id_)

    def order(self, pool_id: int) -> list[int]:
        """Return the ids of a pool's candidates, in its one random order."""
        with self._read() as db:
            sql = "SELECT candidate_id FROM pool_items WHERE pool_id = ? ORDER BY position"
            return [row[0] for row in db.execute(sql, [pool_id])]

    def issue(self, audit_id: int, policy: Policy, body: Mapping[str, Any]) -> Issued:
        """Store a certificate, and return it. The same certificate is stored only once."""
        with self._write() as db:
            values = [audit_id, policy_number(db, policy), json.dumps(body, allow_nan=False)]
            sql = "INSERT OR IGNORE INTO certificates (audit_id, policy_id, body, at) VALUES (?, ?, ?, ?)"
            db.execute(sql, [*values, now()])
            return self._certificates("audit_id = ? AND policy_id = ? AND body = ?", values)[0]

    def certificates(self, audit_id: int) -> list[Issued]:
        """Return an audit's certificates, with the latest first."""
        return self._certificates("audit_id = ?", [audit_id])

    def certificates_of(self, policy_number: int | None) -> list[Issued]:
        """Return a policy's certificates, with the latest first."""
        return self._certificates("policy_id = ?", [policy_number])

    def certificate_count(self) -> int:
        with self._read() as db:
            return int(db.execute("SELECT count(*) FROM certificates").fetchone()[0])

    def certified_policies(self) -> list[int]:
        with self._read() as db:
            return [row[0] for row in db.execute("SELECT DISTINCT policy_id FROM certificates")]

    def frozen(self, pool_id: int, question: Question) -> dict[tuple[str, ...], tuple[str, ...]]:
        """Return the texts of the pool's candidates for this wording and these criteria, by their keys."""
        with self._read() as db:
            rows = db.execute(
                """SELECT wording, keys, title, snippet, domain, date
                   FROM runs CROSS JOIN candidates ON run_id = runs.id
                   CROSS JOIN pool_items ON candidate_id = candidates.id
                   WHERE question_id = ? AND criteria = ? AND pool_id = ?""",
                [question.id, question.criteria, pool_id],
            )
            key_of = cache(question_key)
            return {
                tuple(from_json(row[1])): row[2:] for row in rows if key_of(row[0]) == key_of(question.text)
            }

    def _certificates(self, where: str, values: list[Any]) -> list[Issued]:
        with self._read() as db:
            sql = f"SELECT id, audit_id, policy_id, body, at FROM certificates WHERE {where} ORDER BY id DESC"
            rows = db.execute(sql, values)
            return [
                Issued(id_, audit, policy, datetime.fromisoformat(at), json.loads(body))
                for id_, audit, policy, body, at in rows
            ]
