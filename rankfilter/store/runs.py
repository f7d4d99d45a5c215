"""Runs: their state, their progress and their stages."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, astuple, dataclass
from datetime import UTC, datetime
from typing import Any

from sqlite_utils import Database

from rankfilter.domain.policy import Policy
from rankfilter.domain.purposes import purpose_of
from rankfilter.domain.records import (
    ONE_SEARCH,
    UNCUT,
    Cut,
    Fingerprint,
    JudgeKey,
    Question,
    Run,
    RunStatus,
    Searches,
    SourceReport,
    StageRecord,
    Usage,
)
from rankfilter.errors import NotFound, RankfilterError
from rankfilter.store.database import Queries, now
from rankfilter.store.policies import parse_policy, policy_number
from rankfilter.store.questions import dump_fields, parse_fields, question_id
from rankfilter.store.run_locks import RunLock

_SELECT = """SELECT runs.*, policies.body, (SELECT demo FROM questions WHERE id = asked_id) AS demo
             FROM runs JOIN policies ON policies.id = policy_id """
_USAGE_COLUMNS = """requests, prompt_tokens, completion_tokens, cached_tokens, cost, unreported, unpriced,
                    fallbacks"""


def judging_stage(judge: JudgeKey) -> str:
    """Return the name of the stage in which this judge scores a run."""
    return f"judge {judge.model} {judge.fingerprint}".strip()


@dataclass(frozen=True, kw_only=True)
class NewRun:
    """What is known of a run as it starts."""

    question: Question  # with the criteria of this run; its id is not used
    policy: Policy
    fingerprint: Fingerprint
    sources: Sequence[str]
    origin: str
    results: int = 0
    cut: Cut = UNCUT
    named_policy: bool = False
    searches: Searches = ONE_SEARCH


class Runs(Queries):
    """The stored runs. Whoever works on one holds its lock file.

    The system frees the lock when that process dies, so a run that says "running" while its lock is free was
    cut off. Unlike a heartbeat, this is known at once, and a slow or sleeping machine cannot fool it.
    """

    def begin(self, new: NewRun) -> tuple[int, RunLock]:
        """Store a new run, and return its id and its lock, which the caller must release."""
        with self._write() as db:
            row = {
                "question_id": question_id(db, new.question),
                "asked_id": db.execute(
                    "SELECT id FROM questions WHERE key = ?", [new.question.key]
                ).fetchone()[0],
                "wording": new.question.text,
                "criteria": new.question.criteria,
                "fields": dump_fields(new.question.fields),
                "policy_id": self._policy_number(db, new.policy),
                "named_policy": new.named_policy,
                "fingerprint": json.dumps(new.fingerprint._asdict()),
                "auto_purpose": purpose_of(new.question.text),
                "top_score": 10,
                "origin": new.origin,
                "sources": json.dumps(list(new.sources)),
                "results": new.results,
                "cut": json.dumps(asdict(new.cut)),
                "searches": json.dumps(asdict(new.searches)),
                "started_at": now(),
                "status": "running",
            }
            sql = f"INSERT INTO runs ({', '.join(row)}) VALUES (:{', :'.join(row)}) RETURNING id"
            [run_id] = db.execute(sql, row).fetchone()
            lock = self._acquire(run_id)  # before the commit, so that nobody sees the run without it
        return run_id, lock

    @contextmanager
    def held(self, run_id: int) -> Iterator[None]:
        """Hold a run's lock for a short change, which leaves its status as it is."""
        lock = self._acquire(run_id)
        try:
            yield
        finally:
            lock.release()

    def reopen(self, run_id: int) -> RunLock:
        """Mark a run as running again, and return its lock, which the caller must release."""
        lock = self._acquire(run_id)
        self._update(run_id, status="running", error="", activity="", fraction=None, cancel_requested=0)
        return lock

    def finish(self, run_id: int, status: RunStatus, error: str = "") -> None:
        self._update(run_id, status=status, error=error, finished_at=now())

    def warn(self, run_id: int, warnings: Sequence[str]) -> None:
        """Add warnings to those that the run has."""
        with self._write() as db:
            sql = "UPDATE runs SET warnings = json_insert(warnings, '$[#]', ?) WHERE id = ?"
            db.conn.executemany(sql, ((warning, run_id) for warning in warnings))

    def record_queries(self, run_id: int, queries: Sequence[str]) -> None:
        self._update(run_id, queries=json.dumps(list(queries)))

    def record_searches(self, run_id: int, searches: Searches) -> None:
        self._update(run_id, searches=json.dumps(asdict(searches)))

    def set_cut(self, run_id: int, cut: Cut) -> None:
        self._update(run_id, cut=json.dumps(asdict(cut)))

    def count_usage(self, run_id: int, stage: str, usage: Usage) -> None:
        with self._write() as db:
            sql = f"INSERT INTO usage (run_id, stage, {_USAGE_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
            db.execute(sql, [run_id, stage, *astuple(usage)])

    def usage(self, run_id: int) -> Usage:
        """Return the total of what the run asked of an LLM."""
        with self._read() as db:
            rows = db.execute(f"SELECT {_USAGE_COLUMNS} FROM usage WHERE run_id = ?", [run_id])
            return sum((Usage(*row) for row in rows), Usage())

    def mark_scholarly(self, run_id: int) -> None:
        """Record that the run's sources gave papers."""
        self._update(run_id, scholarly=True)

    def set_policy(self, run_id: int, policy: Policy, fingerprint: Fingerprint) -> None:
        """Replace the policy that a run runs with. This is for a run that has no judge's score yet."""
        with self._write() as db:
            self._update(
                run_id,
                policy_id=self._policy_number(db, policy),
                fingerprint=json.dumps(fingerprint._asdict()),
            )
            db.execute("UPDATE runs SET revision = revision + 1 WHERE id = ?", [run_id])

    def set_reviewed_policy(self, run_id: int, policy: Policy) -> None:
        """Show a run under another policy from now on. It keeps its embedder and judge."""
        with self._write():
            own = self.get(run_id).policy
            policy = policy.on_scores_of(own)
            self._update(run_id, reviewed_policy=None if policy == own else policy.model_dump_json())

    def request_cancel(self, run_id: int) -> None:
        self._update(run_id, cancel_requested=1)

    def report(self, run_id: int, activity: str, fraction: float | None) -> bool:
        """Store the run's progress, and return True if somebody asked to cancel it."""
        with self._write() as db:
            sql = "UPDATE runs SET activity = ?, fraction = ? WHERE id = ? RETURNING cancel_requested"
            return bool(db.execute(sql, [activity, fraction, run_id]).fetchone()[0])

    def record_source(self, run_id: int, position: int, report: SourceReport) -> None:
        with self._write() as db:
            db.execute(
                """INSERT OR REPLACE INTO source_reports
                   (run_id, position, name, state, count, message, seconds, sent)
                   VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
                [run_id, position, *astuple(report)],
            )

    def source_reports(self, run_id: int) -> dict[int, SourceReport]:
        """Return the reports by their source's place in the run. A source that has not answered has none."""
        with self._read() as db:
            sql = """SELECT position, name, state, count, message, seconds, sent FROM source_reports
                     WHERE run_id = ? ORDER BY position"""
            return {row[0]: SourceReport(*row[1:]) for row in db.execute(sql, [run_id])}

    def record_stage(self, run_id: int, stage: StageRecord) -> None:
        """Store a stage's result. A stage that is taken up again adds to its time."""
        with self._write() as db:
            db.execute(
                """INSERT INTO stages (run_id, name, surviving, seconds, histogram)
                   VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
                   surviving = excluded.surviving, seconds = seconds + excluded.seconds,
                   histogram = excluded.histogram""",
                [run_id, stage.name, stage.surviving, stage.seconds, json.dumps(stage.histogram)],
            )

    def stages(self, run_id: int) -> dict[str, StageRecord]:
        with self._read() as db:
            sql = "SELECT name, surviving, seconds, histogram FROM stages WHERE run_id = ? ORDER BY rowid"
            rows = db.execute(sql, [run_id]).fetchall()
        return {row[0]: StageRecord(row[0], row[1], row[2], tuple(json.loads(row[3]))) for row in rows}

    def get(self, run_id: int) -> Run:
        if runs := self._select("WHERE runs.id = ?", [str(run_id)]):
            return runs[0]
        raise NotFound(f"There is no run {run_id} in this workspace; choose one from the Search page.")

    def all(self, limit: int = -1) -> list[Run]:
        """Return the runs with the latest first, as in every list of runs."""
        return self._select("ORDER BY runs.id DESC LIMIT ?", [limit])

    def between(
        self,
        start: datetime | None = None,
        end: datetime | None = None,
        origin: str | None = None,
        limit: int = -1,
    ) -> list[Run]:
        """Return the latest runs that started in this period and have ended.

        Imports are left out, since the filter did not run on them.
        """
        times = [at and at.astimezone(UTC).isoformat(timespec="milliseconds") for at in (start, end)]
        self._select("WHERE status = 'running'", [])  # those that were cut off have ended too
        return self._select(
            """WHERE started_at BETWEEN coalesce(?, '0') AND coalesce(?, '9') AND origin != 'import'
               AND status != 'running' AND origin = coalesce(?, origin)
               ORDER BY started_at DESC, runs.id DESC LIMIT ?""",
            [*times, origin, limit],
        )

    def unarchived(self, limit: int) -> list[Run]:
        archived = "SELECT id FROM questions WHERE archived"
        return self._select(f"WHERE +question_id NOT IN ({archived}) ORDER BY runs.id DESC LIMIT ?", [limit])

    def last_of_each_question(self, limit: int) -> list[Run]:
        """Return the last run of each question that is not archived.

        Questions that only agents asked come after the others, which they would crowd out.
        """
        return self._select(
            """JOIN (SELECT max(id) AS last, min(origin = 'agent') AS agents FROM runs
                     WHERE question_id NOT IN (SELECT id FROM questions WHERE archived)
                     GROUP BY question_id ORDER BY agents, last DESC LIMIT ?) ON last = runs.id
               ORDER BY agents, last DESC""",
            [limit],
        )

    def has_a_list_before(self, question_id: int, moment: datetime) -> bool:
        """Return True if a search or a caller had given the question results by then."""
        return any(
            run.origin != "import" and run.status == "done" and run.started_at < moment
            for run in self.of_questions([question_id])
        )

    def of_questions(self, question_ids: Sequence[int], limit: int = -1) -> list[Run]:
        return self._select(
            "WHERE question_id IN (SELECT value FROM json_each(?)) ORDER BY runs.id DESC LIMIT ?",
            [json.dumps(question_ids), limit],
        )

    def _select(self, clause: str, parameters: list[Any]) -> list[Run]:
        """Return the runs that the clause selects, after marking any that were cut off as interrupted."""
        with self._read() as db:
            rows = list(db.query(_SELECT + clause, parameters))
        cut_off = [row for row in rows if row["status"] == "running" and self._mark_if_cut_off(row["id"])]
        if cut_off:
            return self._select(clause, parameters)
        return [_run(row) for row in rows]

    def sweep_locks(self) -> None:
        """Remove the lock files that a killed process left."""
        for path in self._connections.locks.glob("run-*.lock"):
            if (lock := RunLock(path)).acquire(0):
                lock.release()

    def _mark_if_cut_off(self, run_id: int) -> bool:
        """Return True if the run's lock is free, and then mark the run as interrupted unless it has ended."""
        if not (lock := self._lock(run_id)).acquire(0):
            return False
        try:
            with self._write() as db:
                db.execute(
                    "UPDATE runs SET status = 'interrupted' WHERE id = ? AND status = 'running'", [run_id]
                )
        finally:
            lock.release()
        return True

    def _policy_number(self, db: Database, policy: Policy) -> int:
        return policy_number(db, policy)

    def _acquire(self, run_id: int) -> RunLock:
        if not (lock := self._lock(run_id)).acquire(1):
            raise RankfilterError(f"Run {run_id} is still working; wait for it, or cancel it.")
        return lock

    def _lock(self, run_id: int) -> RunLock:
        return RunLock(self._connections.locks / f"run-{run_id}.lock")

    def _update(self, run_id: int, **values: object) -> None:
        with self._write() as db:
            columns = ", ".join(f"{column} = ?" for column in values)
            db.execute(f"UPDATE runs SET {columns} WHERE id = ?", [*values.values(), run_id])


def _run(row: dict[str, Any]) -> Run:
    return Run(
        id=row["id"],
        question=Question(
            row["question_id"],
            row["wording"],
            row["criteria"],
            bool(row["demo"]),
            parse_fields(row["fields"]),
        ),
        policy_number=row["policy_id"],
        policy=parse_policy(row["body"]),
        reviewed_policy=parse_policy(row["reviewed_policy"] or row["body"]),
        fingerprint=Fingerprint(**json.loads(row["fingerprint"])),
        origin=row["origin"],
        sources=tuple(json.loads(row["sources"])),
        queries=tuple(json.loads(row["queries"])),
        started_at=datetime.fromisoformat(row["started_at"]),
        status=row["status"],
        error=row["error"],
        warnings=tuple(json.loads(row["warnings"])),
        activity=row["activity"],
        fraction=row["fraction"],
        cancel_requested=bool(row["cancel_requested"]),
        candidate_count=row["candidate_count"],
        revision=row["revision"],
        lesson=row["lesson_id"],
        results=row["results"],
        cut=Cut(**json.loads(row["cut"])),
        named_policy=bool(row["named_policy"]),
        scholarly=bool(row["scholarly"]),
        auto_purpose=row["auto_purpose"],
        top_score=row["top_score"],
        searches=_searches(**json.loads(row["searches"])),
    )


def _searches(given: Sequence[str] = (), later: Sequence[Sequence[str]] = (), **rest: Any) -> Searches:
    return Searches(given=tuple(given), later=tuple(map(tuple, later)), **rest)
