"""Removing old runs and cache entries. Labels stay, and so does whatever they or an audit rest on."""

from dataclasses import dataclass
from datetime import datetime

from rankfilter.store.database import Queries

# The last test keeps a run that lends a judge's score to a labelled or audited candidate of another run.
_PRUNABLE = """
    SELECT id FROM runs WHERE started_at < :before AND status != 'running'
    AND NOT EXISTS (SELECT 1 FROM labels WHERE run_id = runs.id)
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
# What somebody wrote for a question stays, and so does an id that a lesson names.
_FORGET_QUESTIONS = """
    DELETE FROM questions WHERE criteria = '' AND screening = '{}' AND linked_to IS NULL
    AND NOT EXISTS (SELECT 1 FROM questions AS other WHERE other.linked_to = questions.id)
    AND id NOT IN (SELECT question_id FROM runs UNION SELECT asked_id FROM runs)
    AND id NOT IN (SELECT question_id FROM labels UNION SELECT question_id FROM final_checks)
    AND id NOT IN (SELECT question_id FROM added_sources)
    AND id NOT IN (SELECT atom FROM lessons, json_tree(links) WHERE atom NOTNULL)"""
_BY_CANDIDATE = ("hits", "embedding_scores", "judgments", "readings", "teachings", "claims")
_BY_RUN = ("candidates", "source_reports", "usage", "deliveries", "stages", "tallies", "actions")
_CACHES = ("vector_cache", "judgment_cache", "answer_cache")


@dataclass(frozen=True)
class Pruned:
    runs: int
    spared: int  # old runs that must stay
    cache_entries: int


class Pruning(Queries):
    def preview(self, before: datetime) -> Pruned:
        values = {"before": before.isoformat()}
        with self._read() as db:
            [old] = db.execute("SELECT count(*) FROM runs WHERE started_at < :before", values).fetchone()
            runs = len(db.execute(_PRUNABLE, values).fetchall())
            sql = " + ".join(f"(SELECT count(*) FROM {table} WHERE at < :before)" for table in _CACHES)
            return Pruned(runs, old - runs, db.execute(f"SELECT {sql}", values).fetchone()[0])

    def prune(self, before: datetime) -> Pruned:
        values, runs, entries = {"before": before.isoformat()}, 0, 0
        with self._read() as db:
            ids = [row[0] for row in db.execute(_PRUNABLE, values)]
        for id_ in ids:
            # One at a time, so that a label never waits long; and asked again, since one may have come.
            with self._write() as db:
                if db.execute(f"{_PRUNABLE} AND id = :id", values | {"id": id_}).fetchone():
                    own = "candidate_id IN (SELECT id FROM candidates WHERE run_id = ?)"
                    for table in (*_BY_CANDIDATE, *_BY_RUN):
                        db.execute(
                            f"DELETE FROM {table} WHERE {'run_id = ?' if table in _BY_RUN else own}", [id_]
                        )
                    runs += db.execute("DELETE FROM runs WHERE id = ?", [id_]).rowcount
        for table in _CACHES:
            with self._write() as db:
                entries += db.execute(f"DELETE FROM {table} WHERE at < :before", values).rowcount
        with self._write() as db:
            questions = db.execute(_FORGET_QUESTIONS).rowcount
        if runs or entries or questions:
            with self._read() as db:
                db.execute("VACUUM")
                db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        return Pruned(runs, self.preview(before).spared, entries)
