"""A run's candidates, with their hits and scores."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import astuple, fields
from itertools import product
from operator import attrgetter
from typing import Any

from pydantic_core import from_json
from sqlite_utils import Database

from rankfilter.domain.columns import Cell, Cells
from rankfilter.domain.identity import Identity
from rankfilter.domain.kinds import built_in_kind
from rankfilter.domain.policy import JudgeChoice
from rankfilter.domain.records import (
    NO_CELLS,
    Candidate,
    Closeness,
    Group,
    Hit,
    JudgeKey,
    Judgment,
    Link,
    Member,
    Parts,
    Quote,
    Reading,
    Teaching,
)
from rankfilter.domain.regroupings import Regrouping
from rankfilter.errors import RankfilterError
from rankfilter.store.database import Queries, now
from rankfilter.store.regroupings import add_regroupings

MEMBER_COLUMNS = """document, why, source, rank, source_id, hits.title, hits.snippet, hits.url, doi,
                     hits.date, authors, journal, volume, pages, query, hits.retracted, found_by,
                     type, issue, publisher, editors, pmid, pmcid, isbn, issn"""
_CANDIDATE_COLUMNS = """keys, aliases, title, snippet, url, domain, date, hit_count, id, by_hand, scholarly,
                        length, kind, retracted"""
_JUDGMENT_COLUMNS = "score, reason, served_by, cached, endpoint, parts, cells"
_TEACHING_COLUMNS = "lift, reason, dismissed, seen, site_distrusted, site_dismissed"
_hit_values = attrgetter(*(field.name for field in fields(Hit)))


def parse_identity(keys: str, aliases: str) -> Identity:
    return Identity(tuple(from_json(keys)), tuple(from_json(aliases)))  # several times as fast as json's


def dump_parts(judgment: Judgment) -> str:
    return json.dumps(judgment.parts) if judgment.parts else ""


def parse_parts(text: str) -> Parts | None:
    if not text:
        return None
    relevance, answers, evidence, source, flags = from_json(text)
    return Parts(relevance, answers, evidence, source, tuple(flags))


def _dump_cells(cells: Cells) -> str:
    return json.dumps(dict(cells)) if cells else ""


def _parse_cells(text: str) -> Cells:
    return {key: Cell(*cell) for key, cell in from_json(text).items()} if text else NO_CELLS


def _judgment(
    score: int | None, reason: str, served_by: str, cached: int, endpoint: str, parts: str, cells: str
) -> Judgment:
    return Judgment(
        score, reason, served_by, bool(cached), endpoint, parse_parts(parts), cells=_parse_cells(cells)
    )


def members(db: Database, candidate_id: int, limit: int = -1) -> tuple[Member, ...]:
    """Return a candidate's hits with the leading one first."""
    sql = f"SELECT {MEMBER_COLUMNS} FROM hits WHERE candidate_id = ? ORDER BY position LIMIT ?"
    return tuple(Member(Hit(*row[2:]), *row[:2]) for row in db.execute(sql, [candidate_id, limit]))


class Candidates(Queries):
    def add(self, run_id: int, groups: Sequence[Group]) -> list[int]:
        """Store the groups, and return their ids."""
        with self._write() as db:
            ids = [_insert(db, run_id, group) for group in groups]
            _count_change(db, run_id, len(groups))
        return ids

    def add_members(self, run_id: int, candidate: Candidate, more: Sequence[Member]) -> None:
        """Add duplicates that a later round found. The candidate keeps its text, and so its scores."""
        keys = dict.fromkeys([*candidate.identity.keys, *(member.document for member in more)])
        with self._write() as db:
            [first] = db.execute(
                "SELECT count(*) FROM hits WHERE candidate_id = ?", [candidate.id]
            ).fetchone()
            _insert_hits(db, candidate.id, more, first)
            db.execute(
                "UPDATE candidates SET keys = ?, hit_count = ?, retracted = retracted OR ? WHERE id = ?",
                [json.dumps(list(keys)), first + len(more), any(m.hit.retracted for m in more), candidate.id],
            )
            bump_revision(db, run_id)

    def replace(
        self, run_id: int, old: Sequence[Candidate], new: Sequence[Group], regroupings: Sequence[Regrouping]
    ) -> list[int]:
        """Store a split or a join, and return the new ids. Scores carry over where the text is the same."""
        with self._write() as db:
            for candidate in old:
                db.execute("UPDATE candidates SET retired = 1 WHERE id = ?", [candidate.id])
            ids = [_insert(db, run_id, group) for group in new]
            for (id_, group), candidate in product(zip(ids, new, strict=True), old):
                if group.candidate.text == candidate.text:
                    _copy(db, "embedding_scores", candidate.id, id_)
                    _copy(db, "judgments", candidate.id, id_)
                    _copy(db, "hints", candidate.id, id_)
                if group.candidate.url == candidate.url and group.candidate.title == candidate.title:
                    _copy(db, "readings", candidate.id, id_)
            add_regroupings(db, regroupings)
            _count_change(db, run_id, len(new) - len(old))
        return ids

    def swap(self, run_id: int, out: Sequence[int], back: Sequence[int], cause: Regrouping) -> bool:
        """Retire the candidates in `out`, and bring back the retired ones in `back`.

        Return False, and change nothing, if any has been replaced meanwhile.
        """
        with self._write() as db:
            sql = "SELECT id, retired FROM candidates WHERE id IN (SELECT value FROM json_each(?))"
            state = dict.fromkeys(out, 0) | dict.fromkeys(back, 1)
            if dict(db.execute(sql, [json.dumps(list(state))])) != state:
                return False
            db.conn.executemany("UPDATE candidates SET retired = NOT retired WHERE id = ?", zip(state))
            add_regroupings(db, [cause])
            _count_change(db, run_id, len(back) - len(out))
        return True

    def of_run(self, run_id: int) -> list[Candidate]:
        with self._read() as db:
            sql = f"SELECT {_CANDIDATE_COLUMNS} FROM candidates WHERE run_id = ? AND NOT retired ORDER BY id"
            return [Candidate(parse_identity(*row[:2]), *row[2:]) for row in db.execute(sql, [run_id])]

    def by_ids(self, ids: Sequence[int]) -> list[tuple[int, Candidate, float | None]]:
        """Return the run's id, the candidate and its embedding score for each id, in the given order."""
        with self._read() as db:
            rows = db.execute(
                f"""SELECT run_id, score, {_CANDIDATE_COLUMNS}
                    FROM (SELECT key AS place, value FROM json_each(?)) CROSS JOIN candidates ON id = value
                    LEFT JOIN embedding_scores ON candidate_id = id ORDER BY place""",
                [json.dumps(ids)],
            )
            return [(row[0], Candidate(parse_identity(*row[2:4]), *row[4:]), row[1]) for row in rows]

    def members(self, candidate_id: int, limit: int) -> tuple[Member, ...]:
        with self._read() as db:
            return members(db, candidate_id, limit)

    def group(self, candidate_id: int) -> Group:
        """Return a candidate with its hits. Raise RankfilterError if a split or a join has replaced it."""
        with self._read() as db:
            sql = f"SELECT {_CANDIDATE_COLUMNS} FROM candidates WHERE id = ? AND NOT retired"
            if row := db.execute(sql, [candidate_id]).fetchone():
                return Group(Candidate(parse_identity(*row[:2]), *row[2:]), members(db, candidate_id))
        raise RankfilterError("This group has been split or joined meanwhile; open it again from the table.")

    def members_of_run(self, run_id: int) -> dict[int, list[Member]]:
        """Return the hits of each of a run's candidates by its id, including the retired candidates."""
        found = defaultdict(list)
        with self._read() as db:
            for row in db.execute(
                f"""SELECT id, {MEMBER_COLUMNS} FROM candidates JOIN hits ON candidate_id = id
                    WHERE run_id = ? ORDER BY id, position""",
                [run_id],
            ):
                found[row[0]].append(Member(Hit(*row[3:]), *row[1:3]))
        return found

    def were_found_by_queries(self, run_id: int) -> bool:
        """Return True if any hit names a query, as those do that a run took over from another."""
        with self._read() as db:
            sql = (
                "SELECT 1 FROM candidates JOIN hits ON candidate_id = id WHERE run_id = ? AND found_by != ''"
            )
            return db.execute(sql, [run_id]).fetchone() is not None

    def under_keys(self, question_id: int, keys: Sequence[str]) -> list[tuple[str, Hit]]:
        """Return the differently titled hits that a question's runs had under these keys, as (key, hit)."""
        with self._read() as db:
            runs = "SELECT id FROM runs WHERE question_id = :question AND candidate_count"
            if not keys or not db.execute(runs, {"question": question_id}).fetchone():
                return []
            rows = db.execute(
                f"""SELECT {MEMBER_COLUMNS} FROM hits WHERE position = 0 AND candidate_id IN (
                        SELECT min(candidates.id) FROM json_each(:starts)
                        CROSS JOIN candidates ON keys BETWEEN value AND value || ']'
                        WHERE +run_id IN ({runs}) AND NOT retired GROUP BY value, title)""",
                {"question": question_id, "starts": json.dumps([json.dumps([key])[:-1] for key in keys])},
            ).fetchall()
        wanted = set(keys)
        return [(row[0], Hit(*row[2:])) for row in rows if row[0] in wanted]

    def labelled_before_upgrade(self, question_id: int) -> list[Member]:
        """Return the labelled hits that only their text names, and that an earlier release had cleaned."""
        with self._read() as db:
            [upgraded_at] = db.execute("SELECT upgraded_at FROM workspace").fetchone()
            if upgraded_at is None:
                return []
            rows = db.execute(
                f"""SELECT {MEMBER_COLUMNS} FROM hits WHERE document LIKE 'text:%' AND candidate_id IN (
                        SELECT candidate_id FROM labels JOIN runs ON runs.id = run_id
                        WHERE runs.question_id = ? AND started_at < ?)""",
                [question_id, upgraded_at],
            )
            return [Member(Hit(*row[2:]), *row[:2]) for row in rows]

    def by_source(self, run_id: int) -> dict[str, list[int]]:
        """Return, for each source, the candidate's id of each of its hits."""
        found = defaultdict(list)
        with self._read() as db:
            sql = """SELECT source, id FROM candidates JOIN hits ON candidate_id = id
                     WHERE run_id = ? AND NOT retired"""
            for source, id_ in db.execute(sql, [run_id]):
                found[source].append(id_)
        return found

    def save_closeness(self, run_id: int, found: Mapping[int, Closeness]) -> None:
        with self._write() as db:
            db.conn.executemany(
                """INSERT OR REPLACE INTO embedding_scores (candidate_id, score, language, problem)
                   VALUES (?, ?, ?, ?)""",
                ((id_, *each) for id_, each in found.items()),
            )
            bump_revision(db, run_id)

    def closeness(self, run_id: int) -> dict[int, Closeness]:
        """Return what the embedder made of each of a run's candidates, by its id."""
        with self._read() as db:
            sql = """SELECT id, score, language, problem FROM candidates
                     JOIN embedding_scores ON candidate_id = id WHERE run_id = ?"""
            return {row[0]: Closeness(*row[1:]) for row in db.execute(sql, [run_id])}

    def save_judgments(
        self,
        run_id: int,
        judge: JudgeChoice,
        fingerprint: str,
        judgments: Mapping[int, Judgment],
        endpoint: str = "",
    ) -> None:
        name = JudgeKey(judge.model, fingerprint)
        at = now()
        with self._write() as db:
            db.conn.executemany(
                """INSERT OR REPLACE INTO judgments
                   (candidate_id, judge, rubric, score, reason, served_by, cached, at, endpoint, parts, cells)
                   VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
                (
                    (
                        id_,
                        *name,
                        j.score,
                        j.reason,
                        j.served_by,
                        j.cached,
                        at,
                        endpoint,
                        dump_parts(j),
                        _dump_cells(j.cells),
                    )
                    for id_, j in judgments.items()
                ),
            )
            db.execute(
                "INSERT OR IGNORE INTO judges (judge, rubric, choice) VALUES (?, ?, ?)",
                [*name, judge.model_dump_json()],
            )
            bump_revision(db, run_id)

    def judges(self) -> list[JudgeChoice]:
        """Return each judge that has given a score, in any of its builds."""
        with self._read() as db:
            rows = db.execute("SELECT choice FROM judges ORDER BY rowid")
            return list(dict.fromkeys(JudgeChoice.checked(json.loads(row[0])) for row in rows))

    def judged_runs(self, judge: JudgeKey) -> set[int]:
        """Return the ids of the runs in which this judge has a judgment."""
        with self._read() as db:
            sql = """SELECT DISTINCT run_id FROM judgments CROSS JOIN candidates ON id = candidate_id
                     WHERE judge = ? AND rubric = ?"""
            return {row[0] for row in db.execute(sql, judge)}

    def judgments_of(self, ids: Sequence[int], judge: JudgeKey) -> dict[int, Judgment]:
        """Return the judge's judgments of these candidates, by id.

        They may also come from other runs that showed the judge the same text, for the same question and
        criteria.
        """
        with self._read() as db:
            rows = db.execute(
                f"""SELECT own.id, {_JUDGMENT_COLUMNS} FROM json_each(?)
                   CROSS JOIN candidates AS own ON own.id = value CROSS JOIN runs ON runs.id = own.run_id
                   CROSS JOIN runs AS theirs ON theirs.question_id = runs.question_id
                   CROSS JOIN candidates AS other ON other.keys = own.keys AND other.run_id = theirs.id
                   CROSS JOIN judgments ON candidate_id = other.id AND judge = ? AND rubric = ?
                   WHERE (other.title, other.snippet, theirs.criteria)
                       = (own.title, own.snippet, runs.criteria)
                   ORDER BY score NOTNULL, other.id = own.id, at""",
                [json.dumps(ids), *judge],
            )
            return {row[0]: _judgment(*row[1:]) for row in rows}

    def judgments(self, run_id: int, judge: JudgeKey) -> dict[int, Judgment]:
        with self._read() as db:
            rows = db.execute(
                f"""SELECT id, {_JUDGMENT_COLUMNS} FROM candidates
                   JOIN judgments ON candidate_id = id WHERE run_id = ? AND judge = ? AND rubric = ?""",
                [run_id, *judge],
            )
            return {row[0]: _judgment(*row[1:]) for row in rows}

    def save_hints(self, run_id: int, hints: Mapping[int, Cells]) -> None:
        with self._write() as db:
            db.conn.executemany(
                "INSERT OR REPLACE INTO hints (candidate_id, cells) VALUES (?, ?)",
                ((id_, _dump_cells(cells)) for id_, cells in hints.items()),
            )
            bump_revision(db, run_id)

    def hints(self, run_id: int) -> dict[int, Cells]:
        """Return the entailment model's cells for a run's candidates, by id."""
        with self._read() as db:
            sql = "SELECT id, cells FROM candidates JOIN hints ON candidate_id = id WHERE run_id = ?"
            return {id_: _parse_cells(cells) for id_, cells in db.execute(sql, [run_id])}

    def save_teachings(self, run_id: int, lesson: int | None, teachings: Mapping[int, Teaching]) -> None:
        """Store what a lesson made of candidates, by their ids, in the place of any earlier teachings."""
        with self._write() as db:
            db.conn.executemany(
                f"""INSERT OR REPLACE INTO teachings (candidate_id, {_TEACHING_COLUMNS})
                    VALUES (?, ?, ?, ?, ?, ?, ?)""",
                ((id_, *each) for id_, each in teachings.items()),
            )
            db.execute("UPDATE runs SET lesson_id = ? WHERE id = ?", [lesson, run_id])
            bump_revision(db, run_id)

    def teachings(self, run_id: int) -> dict[int, Teaching]:
        with self._read() as db:
            sql = f"""SELECT candidate_id, {_TEACHING_COLUMNS} FROM candidates
                      JOIN teachings ON candidate_id = id WHERE run_id = ?"""
            return {row[0]: Teaching(*row[1:]) for row in db.execute(sql, [run_id])}

    def save_reading(self, run_id: int, candidate_id: int, reading: Reading) -> None:
        *facts, quotes, text, _, title, links = astuple(reading)
        values = [*facts, json.dumps(quotes), text, _dump_cells(reading.cells), title, json.dumps(links)]
        with self._write() as db:
            sql = """INSERT OR REPLACE INTO readings (candidate_id, problem, url, date, useful, reason,
                         extract, served_by, quotes, text, cells, title, links)
                     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"""
            db.execute(sql, [candidate_id, *values])
            bump_revision(db, run_id)

    def readings(self, run_id: int) -> dict[int, Reading]:
        """Return the readings of a run's candidates by id, without the pages' text."""
        with self._read() as db:
            rows = db.execute(
                """SELECT id, problem, readings.url, readings.date, useful, reason, extract, served_by,
                          quotes, cells
                   FROM candidates JOIN readings ON candidate_id = id WHERE run_id = ? AND NOT retired""",
                [run_id],
            )
            return {row[0]: _reading(*row[1:]) for row in rows}

    def pages_of(self, question_id: int) -> dict[str, int]:
        """Return, by address, a candidate of the question whose page was fetched."""
        with self._read() as db:
            sql = """SELECT candidates.url, candidates.id FROM runs JOIN candidates ON run_id = runs.id
                     JOIN readings ON candidate_id = candidates.id WHERE question_id = ? AND text != ''"""
            return dict(db.execute(sql, [question_id]))

    def page(self, candidate_id: int) -> Reading:
        """Return a candidate's page as it was fetched, without what was made of it."""
        with self._read() as db:
            sql = "SELECT url, date, text, title, links FROM readings WHERE candidate_id = ?"
            url, date, text, title, links = db.execute(sql, [candidate_id]).fetchone()
        found = tuple(Link(*link) for link in json.loads(links))
        return Reading(url=url, date=date, text=text, title=title, links=found)


def _reading(problem: str, url: str, date: str, useful: int | None, *rest: Any) -> Reading:
    reason, extract, served_by, quotes, cells = rest
    found = tuple(Quote(*quote) for quote in json.loads(quotes))
    return Reading(
        problem,
        url,
        date,
        None if useful is None else bool(useful),
        reason,
        extract,
        served_by,
        found,
        cells=dict(_parse_cells(cells)),
    )


def _insert(db: Database, run_id: int, group: Group) -> int:
    new = group.candidate
    identity = (json.dumps(new.identity.keys), json.dumps(new.identity.aliases))
    [candidate_id] = db.conn.execute(
        """INSERT INTO candidates (run_id, keys, aliases, title, snippet, url, domain, date, hit_count,
                                   by_hand, scholarly, length, kind, retracted)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id""",
        (
            run_id,
            *identity,
            new.title,
            new.snippet,
            new.url,
            new.domain,
            new.date,
            new.hit_count,
            new.by_hand,
            new.scholarly,
            new.counted_length,
            built_in_kind(new),
            new.retracted,
        ),
    ).fetchone()
    _insert_hits(db, candidate_id, group.members, 0)
    return int(candidate_id)


def _insert_hits(db: Database, candidate_id: int, some: Sequence[Member], first: int) -> None:
    db.conn.executemany(
        f"""INSERT INTO hits (candidate_id, position, document, why, source, rank, source_id, title, snippet,
                              url, doi, date, authors, journal, volume, pages, query, retracted, found_by,
                              type, issue, publisher, editors, pmid, pmcid, isbn, issn)
            VALUES ({", ".join("?" * (4 + len(fields(Hit))))})""",
        ((candidate_id, n, m.document, m.why, *_hit_values(m.hit)) for n, m in enumerate(some, start=first)),
    )


def _copy(db: Database, table: str, old_id: int, new_id: int) -> None:
    """Copy one candidate's rows to another, in a table whose first column is `candidate_id`."""
    columns = ", ".join(column.name for column in db.table(table).columns[1:])
    sql = f"""INSERT OR IGNORE INTO {table} (candidate_id, {columns})
              SELECT ?, {columns} FROM {table} WHERE candidate_id = ?"""
    db.execute(sql, [new_id, old_id])


def _count_change(db: Database, run_id: int, change: int) -> None:
    db.execute("UPDATE runs SET candidate_count = candidate_count + ? WHERE id = ?", [change, run_id])
    bump_revision(db, run_id)


def bump_revision(db: Database, run_id: int) -> None:
    """Raise the run's revision, which tells its readers that its candidates or scores have changed."""
    db.execute("UPDATE runs SET revision = revision + 1 WHERE id = ?", [run_id])
