"""Runs: their state, their progress and their stages."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, astuple
from datetime import UTC, datetime
from typing import Any

from rankfilter.domain.amendments import Amendments
from rankfilter.domain.identity import question_key
from rankfilter.domain.policy import JudgeChoice, Policy
from rankfilter.domain.records import UNCUT, Cut, Question, Run, RunStatus, SourceReport, StageRecord, Usage
from rankfilter.errors import NotFound, RankfilterError
from rankfilter.store.database import Queries, now
from rankfilter.store.policies import parse_policy, policy_number
from rankfilter.store.questions import question_id
from rankfilter.store.run_locks import RunLock

_SELECT = "SELECT runs.*, policies.body FROM runs JOIN policies ON policies.id = policy_id "


def judging_stage(judge: JudgeChoice) -> str:
    return f"judge {judge.model} {judge.instructions}".strip()


class Runs(Queries):
    """Whoever works on a run holds its lock file.

    The system frees the lock when that process dies, so a run that says "running" while its lock is free
    was cut off. Unlike a heartbeat, this is known at once, and a slow or sleeping machine cannot fool it.
    """

    def begin(
        self,
        wording: str,
        criteria: str | None,
        policy: Policy,
        sources: Sequence[str],
        origin: str,
        results: int = 0,
        cut: Cut = UNCUT,
    ) -> tuple[int, RunLock]:
        with self._write() as db:
            question = question_id(db, wording)
            db.execute(
                "UPDATE questions SET criteria = coalesce(?, criteria) WHERE id = ?", [criteria, question]
            )
            [run_id] = db.execute(
                """INSERT INTO runs
                   (question_id, asked_id, wording, criteria, policy_id, origin, sources, results,
                    cut, started_at, status)
                   SELECT id, (SELECT id FROM questions WHERE key = ?), ?, criteria, ?, ?, ?, ?, ?, ?,
                   'running' FROM questions WHERE id = ? RETURNING id""",
                [
                    question_key(wording),
                    wording,
                    policy_number(db, policy),
                    origin,
                    json.dumps(list(sources)),
                    results,
                    json.dumps(asdict(cut)),
                    now(),
                    question,
                ],
            ).fetchone()
            lock = self._acquire(run_id)  # before the commit, so that nobody sees the run without it
        return run_id, lock

    @contextmanager
    def held(self, run_id: int) -> Iterator[None]:
        """For a short change to a run, which leaves its status as it is."""
        lock = self._acquire(run_id)
        try:
            yield
        finally:
            lock.release()

    def reopen(self, run_id: int) -> RunLock:
        lock = self._acquire(run_id)
        self._update(run_id, status="running", error="", activity="", fraction=None, cancel_requested=0)
        return lock

    def finish(self, run_id: int, status: RunStatus, error: str = "") -> None:
        self._update(run_id, status=status, error=error, finished_at=now())

    def warn(self, run_id: int, warnings: Sequence[str]) -> None:
        with self._write() as db:
            sql = "UPDATE runs SET warnings = json_insert(warnings, '$[#]', ?) WHERE id = ?"
            db.conn.executemany(sql, ((warning, run_id) for warning in warnings))

    def record_queries(self, run_id: int, queries: Sequence[str]) -> None:
        self._update(run_id, queries=json.dumps(list(queries)))

    def count_usage(self, run_id: int, stage: str, usage: Usage) -> None:
        with self._write() as db:
            db.execute(
                "INSERT INTO usage VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", [run_id, stage, *astuple(usage)]
            )

    def usage(self, run_id: int) -> Usage:
        with self._read() as db:
            return sum(
                (Usage(*row[2:]) for row in db.execute("SELECT * FROM usage WHERE run_id = ?", [run_id])),
                Usage(),
            )

    def tokens_per_judgment(self, judge: JudgeChoice) -> float | None:
        """Over all that it was asked here, retries included. None unless every count is known."""
        with self._read() as db:
            sql = """SELECT total(prompt_tokens + completion_tokens) / (
                         SELECT count(*) FROM judgments
                         WHERE judge = ? AND rubric = ? AND NOT cached AND score NOTNULL
                     ) FROM usage WHERE stage = ? HAVING count(*) AND NOT total(unreported)"""
            row = db.execute(sql, [judge.model, judge.instructions, judging_stage(judge)]).fetchone()
        return row[0] if row else None

    def amend(self, run_id: int, **changes: object) -> None:
        with self._write():
            amendments = self.get(run_id).amendments.model_copy(update=changes)
            self._update(run_id, amendments=amendments.model_dump_json())

    def change_judge(self, run_id: int, judge: JudgeChoice) -> None:
        with self._write() as db:
            policy = self.get(run_id).policy.model_copy(update={"judge": judge})
            self._update(run_id, policy_id=policy_number(db, policy))
            db.execute("UPDATE runs SET revision = revision + 1 WHERE id = ?", [run_id])

    def request_cancel(self, run_id: int) -> None:
        self._update(run_id, cancel_requested=1)

    def report(self, run_id: int, activity: str, fraction: float | None) -> bool:
        """Stores the progress, and answers whether somebody asked to cancel."""
        with self._write() as db:
            sql = "UPDATE runs SET activity = ?, fraction = ? WHERE id = ? RETURNING cancel_requested"
            return bool(db.execute(sql, [activity, fraction, run_id]).fetchone()[0])

    def record_source(self, run_id: int, position: int, report: SourceReport) -> None:
        with self._write() as db:
            db.execute(
                "INSERT INTO source_reports VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                [run_id, position, *astuple(report)],
            )

    def source_reports(self, run_id: int) -> dict[int, SourceReport]:
        """By their place among the run's sources. One that has not answered is missing."""
        with self._read() as db:
            sql = """SELECT position, name, state, count, message, seconds, sent FROM source_reports
                     WHERE run_id = ? ORDER BY position"""
            return {row[0]: SourceReport(*row[1:]) for row in db.execute(sql, [run_id])}

    def record_stage(self, run_id: int, stage: StageRecord) -> None:
        """A stage that is taken up again adds to its time."""
        with self._write() as db:
            db.execute(
                """INSERT INTO stages VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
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
        """Latest first, as every list of runs is."""
        return self._select("ORDER BY runs.id DESC LIMIT ?", [limit])

    def between(
        self,
        start: datetime | None = None,
        end: datetime | None = None,
        origin: str | None = None,
        limit: int = -1,
    ) -> list[Run]:
        """Those that have ended. Imports are left out, since the filter did not run on them."""
        times = [at and at.astimezone(UTC).isoformat(timespec="milliseconds") for at in (start, end)]
        found = self._select(
            """WHERE started_at BETWEEN coalesce(?, '0') AND coalesce(?, '9') AND origin != 'import'
               AND origin = coalesce(?, origin) ORDER BY started_at DESC, runs.id DESC LIMIT ?""",
            [*times, origin, limit],
        )
        return [run for run in found if run.status != "running"]

    def unarchived(self, limit: int) -> list[Run]:
        archived = "SELECT id FROM questions WHERE archived"
        return self._select(f"WHERE +question_id NOT IN ({archived}) ORDER BY runs.id DESC LIMIT ?", [limit])

    def last_of_each_question(self, limit: int) -> list[Run]:
        """Those that only agents asked come after the others, which they would crowd out."""
        return self._select(
            """JOIN (SELECT max(id) AS last, min(origin = 'agent') AS agents FROM runs
                     WHERE question_id NOT IN (SELECT id FROM questions WHERE archived)
                     GROUP BY question_id ORDER BY agents, last DESC LIMIT ?) ON last = runs.id
               ORDER BY agents, last DESC""",
            [limit],
        )

    def of_questions(self, question_ids: Sequence[int], limit: int = -1) -> list[Run]:
        return self._select(
            "WHERE question_id IN (SELECT value FROM json_each(?)) ORDER BY runs.id DESC LIMIT ?",
            [json.dumps(question_ids), limit],
        )

    def _select(self, clause: str, parameters: list[Any]) -> list[Run]:
        with self._read() as db:
            rows = list(db.query(_SELECT + clause, parameters))
        if [row for row in rows if row["status"] == "running" and self._mark_if_cut_off(row["id"])]:
            return self._select(clause, parameters)
        return [_run(row) for row in rows]

    def sweep_locks(self) -> None:
        """Removes the files that a kill or the first release left."""
        for path in self._connections.locks.glob("run-*.lock"):
            if (lock := RunLock(path)).acquire(0):
                lock.release()

    def _mark_if_cut_off(self, run_id: int) -> bool:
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
        question=Question(row["question_id"], row["wording"], row["criteria"]),
        policy_number=row["policy_id"],
        policy=parse_policy(row["body"]),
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
        amendments=Amendments.model_validate_json(row["amendments"]),
    )
