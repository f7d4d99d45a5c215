"""A run's candidates, with their hits and scores."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence

from sqlite_utils import Database

from rankfilter.identity import Identity
from rankfilter.policy import JudgeChoice
from rankfilter.records import Candidate, Group, Hit, Judgment
from rankfilter.store.database import Table, now
from rankfilter.text import digest

_HIT_COLUMNS = "source, rank, source_id, hits.title, hits.snippet, hits.url, doi, hits.date"


def parse_identity(keys: str, aliases: str) -> Identity:
    return Identity(tuple(json.loads(keys)), tuple(json.loads(aliases)))


class Candidates(Table):
    def add(self, run_id: int, groups: Sequence[Group]) -> None:
        with self._write() as db:
            for group in groups:
                new = group.candidate
                identity = (json.dumps(new.identity.keys), json.dumps(new.identity.aliases))
                candidate_id = db.conn.execute(
                    "INSERT INTO candidates VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    (run_id, *identity, new.title, new.snippet, new.url, new.domain, new.date, new.hit_count),
                ).lastrowid
                db.conn.executemany(
                    "INSERT INTO hits VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    (
                        (
                            candidate_id,
                            place,
                            h.source,
                            h.rank,
                            h.id,
                            h.title,
                            h.snippet,
                            h.url,
                            h.doi,
                            h.date,
                        )
                        for place, h in enumerate(group.hits)
                    ),
                )
            db.execute(
                "UPDATE runs SET candidate_count = candidate_count + ? WHERE id = ?", [len(groups), run_id]
            )
            _bump_revision(db, run_id)

    def of_run(self, run_id: int) -> list[Candidate]:
        with self._read() as db:
            rows = db.execute(
                """SELECT keys, aliases, title, snippet, url, domain, date, hit_count, id
                   FROM candidates WHERE run_id = ? ORDER BY id""",
                [run_id],
            )
            return [Candidate(parse_identity(row[0], row[1]), *row[2:]) for row in rows]

    def hits(self, candidate_id: int) -> list[Hit]:
        with self._read() as db:
            sql = f"SELECT {_HIT_COLUMNS} FROM hits WHERE candidate_id = ? ORDER BY position"
            return [Hit(*row) for row in db.execute(sql, [candidate_id])]

    def hits_of_run(self, run_id: int) -> dict[int, list[Hit]]:
        hits = defaultdict(list)
        with self._read() as db:
            for row in db.execute(
                f"""SELECT id, {_HIT_COLUMNS} FROM candidates JOIN hits ON candidate_id = id
                    WHERE run_id = ? ORDER BY id, position""",
                [run_id],
            ):
                hits[row[0]].append(Hit(*row[1:]))
        return hits

    def save_embedding_scores(self, run_id: int, scores: Mapping[int, float]) -> None:
        with self._write() as db:
            db.conn.executemany("INSERT INTO embedding_scores VALUES (?, ?)", scores.items())
            _bump_revision(db, run_id)

    def embedding_scores(self, run_id: int) -> dict[int, float]:
        with self._read() as db:
            sql = (
                "SELECT id, score FROM candidates JOIN embedding_scores ON candidate_id = id WHERE run_id = ?"
            )
            return dict(db.execute(sql, [run_id]))

    def save_judgments(self, run_id: int, judge: JudgeChoice, judgments: Mapping[int, Judgment]) -> None:
        name, at = _judge_name(judge), now()
        with self._write() as db:
            db.conn.executemany(
                "INSERT OR REPLACE INTO judgments VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                ((id_, *name, j.score, j.reason, j.served_by, j.cached, at) for id_, j in judgments.items()),
            )
            _bump_revision(db, run_id)

    def judgments(self, run_id: int, judge: JudgeChoice) -> dict[int, Judgment]:
        with self._read() as db:
            rows = db.execute(
                """SELECT id, score, reason, served_by, cached FROM candidates
                   JOIN judgments ON candidate_id = id WHERE run_id = ? AND judge = ? AND rubric = ?""",
                [run_id, *_judge_name(judge)],
            )
            return {row[0]: Judgment(row[1], row[2], row[3], bool(row[4])) for row in rows}


def _judge_name(judge: JudgeChoice) -> tuple[str, str]:
    return judge.model, digest(judge.rubric) if judge.rubric else ""


def _bump_revision(db: Database, run_id: int) -> None:
    db.execute("UPDATE runs SET revision = revision + 1 WHERE id = ?", [run_id])
