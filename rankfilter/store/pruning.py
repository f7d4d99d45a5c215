"""Removing old runs and cache entries. Labels stay, and so does whatever they or an audit rest on."""

from dataclasses import dataclass
from datetime import datetime

from rankfilter.store.database import Queries

# The last test keeps a run that lends a judge's score to a labelled or audited candidate of another run.
_PRUNABLE = """
    SELECT id FROM runs WHERE started_at < :before AND status != 'running'
    AND NOT EXISTS (SELECT 1 FROM labels WHERE run_id = runs.id)
    AND NOT EXISTS (SELECT 1 FROM corrections WHERE run_id = runs.id)
    AND id NOT IN (SELECT run_id FROM final_checks)
    AND NOT EXISTS (
        SELECT 1 FROM candidates JOIN pool_items ON candidate_id = candidates.id WHERE run_id = runs.id)
    AND NOT EXISTS (
        SELECT 1 FROM candidates AS lender CROSS JOIN judgments AS lent ON lent.candidate_id = lender.id
        CROSS JOIN candidates AS other ON other.keys = lender.keys AND other.run_id IN (
            SELECT id FROM runs AS theirs WHERE theirs.question_id = runs.question_id)
        WHERE lender.run_id = runs.id AND lent.score NOTNULL
        AND (other.id IN (SELECT candidate_id FROM labels)
             OR other.id IN (SELECT candidate_id FROM pool_items))
        AND NOT EXISTS (
            SELECT 1 FROM judgments WHERE candidate_id = other.id AND score NOTNULL
            AND judge = lent.judge AND rubric = lent.rubric))"""
# A call that somebody split, tuned or added to was reviewed, even if it has no label.
_EXPIRED = f"""{_PRUNABLE} AND origin = 'agent' AND reviewed_policy ISNULL
    AND NOT EXISTS (SELECT 1 FROM actions WHERE run_id = runs.id)"""
# What somebody wrote for a question stays, and so does an id that a lesson names.
_FORGET_QUESTIONS = """
    DELETE FROM questions WHERE criteria = '' AND fields = '{}' AND screening = '{}' AND linked_to IS NULL
    AND NOT EXISTS (SELECT 1 FROM questions AS other WHERE other.linked_to = questions.id)
    AND id NOT IN (SELECT question_id FROM runs UNION SELECT asked_id FROM runs)
    AND id NOT IN (SELECT question_id FROM labels UNION SELECT question_id FROM final_checks)
    AND id NOT IN (SELECT question_id FROM added_sources UNION SELECT question_id FROM question_policies)
    AND id NOT IN (SELECT atom FROM lessons, json_tree(links) WHERE atom NOTNULL)"""
# A printed delivery must leave its digests first, or else its sources would be new again.
_REMEMBERED = "id NOT IN (SELECT run_id FROM deliveries WHERE NOT entered AND printer = '')"
_BY_CANDIDATE = ("hits", "embedding_scores", "judgments", "hints", "readings", "teachings", "claims")
_BY_RUN = ("candidates", "source_reports", "usage", "deliveries", "stages", "tallies", "actions")
_CACHES = ("vector_cache", "judgment_cache", "answer_cache")


@dataclass(frozen=True)
class Pruned:
    runs: int
    spared: int  # old runs that must stay
    cache_entries: int


class Pruning(Queries):
    def preview(self, before: datetime) -> Pruned:
        """Return what `prune` would remove and spare, without removing anything."""
        values = {"before": before.isoformat()}
        with self._read() as db:
            [old] = db.execute("SELECT count(*) FROM runs WHERE started_at < :before", values).fetchone()
            runs = len(db.execute(_PRUNABLE, values).fetchall())
            sql = " + ".join(f"(SELECT count(*) FROM {table} WHERE at < :before)" for table in _CACHES)
            return Pruned(runs, old - runs, db.execute(f"SELECT {sql}", values).fetchone()[0])

    def prune(self, before: datetime) -> Pruned:
        """Remove every old run that nothing rests on, and give the space back."""
        runs = self._remove_runs(_PRUNABLE, before)
        entries = self._remove_cache_entries(before)
        if self._forget_questions() or runs or entries:
            with self._read() as db:
                db.execute("VACUUM")
                db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        return Pruned(runs, self.preview(before).spared, entries)

    def expired(self, before: datetime) -> list[int]:
        """Return the ids of agents' old calls that nobody reviewed."""
        with self._read() as db:
            [upgraded_at] = db.execute("SELECT upgraded_at FROM workspace").fetchone()
            if upgraded_at and datetime.fromisoformat(upgraded_at) > before:
                return []  # calls from before there was an expiry get their full time from the upgrade on
            return [row[0] for row in db.execute(_EXPIRED, {"before": before.isoformat()})]

    def expire(self, before: datetime) -> int:
        """Remove the expired calls, and return their number. The file keeps its size, for new calls."""
        if not self.expired(before):
            return 0
        runs = self._remove_runs(_EXPIRED, before)
        self._remove_cache_entries(before)
        self._forget_questions()
        return runs

    def _remove_runs(self, select: str, before: datetime) -> int:
        values = {"before": before.isoformat()}
        removed = 0
        with self._read() as db:
            ids = [row[0] for row in db.execute(select, values)]
        for id_ in ids:
            # One at a time, so that a label never waits long; and asked again, since one may have come.
            with self._write() as db:
                if db.execute(f"{select} AND id = :id AND {_REMEMBERED}", values | {"id": id_}).fetchone():
                    candidates = "SELECT id FROM candidates WHERE run_id = ?"
                    for table in _BY_CANDIDATE:
                        db.execute(f"DELETE FROM {table} WHERE candidate_id IN ({candidates})", [id_])
                    for table in _BY_RUN:
                        db.execute(f"DELETE FROM {table} WHERE run_id = ?", [id_])
                    removed += db.execute("DELETE FROM runs WHERE id = ?", [id_]).rowcount
        return removed

    def _remove_cache_entries(self, before: datetime) -> int:
        removed = 0
        for table in _CACHES:
            with self._write() as db:
                removed += db.execute(f"DELETE FROM {table} WHERE at < ?", [before.isoformat()]).rowcount
        return removed

    def _forget_questions(self) -> int:
        with self._write() as db:
            return int(db.execute(_FORGET_QUESTIONS).rowcount)
