"""Questions: their names, their criteria, and which wordings were linked into one."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from sqlite_utils import Database

from rankfilter.domain.columns import Column
from rankfilter.domain.identity import question_key
from rankfilter.domain.records import Question
from rankfilter.domain.screening import Screening
from rankfilter.errors import RankfilterError
from rankfilter.store.database import Queries, now
from rankfilter.support.text import short_digest

# Labels are never rewritten, so those of a linked question are found through it.
FAMILY = "(SELECT id FROM questions WHERE id = :question OR linked_to = :question)"


@dataclass(frozen=True)
class Listed:
    """A question in a list, with the number of its runs and the other wordings that are linked to it."""

    question: Question
    archived: bool
    runs: int
    linked: tuple[Question, ...]


def dump_fields(fields: Sequence[Column]) -> str:
    return json.dumps({field.name: field.description for field in fields})


def parse_fields(text: str) -> tuple[Column, ...]:
    return tuple(Column("field", *pair) for pair in json.loads(text).items())


def question_id(db: Database, asked: Question) -> int:
    """Return the question's id, storing it if it is new. Asking it again brings it back from the archive.

    It takes the criteria, or the fields, that it is asked with only if it has none.
    """
    if (id_ := _find(db, asked.key)) is None:
        sql = "INSERT INTO questions (key, text, demo, created_at) VALUES (?, ?, ?, ?) RETURNING id"
        id_ = int(db.execute(sql, [asked.key, asked.text, asked.demo, now()]).fetchone()[0])
    db.execute(
        """UPDATE questions SET archived = 0, criteria = iif(criteria = '', ?, criteria),
           fields = iif(fields = '{}', ?, fields) WHERE id = ?""",
        [asked.criteria, dump_fields(asked.fields), id_],
    )
    return id_


def wording_digests(db: Database, question: Question) -> str:
    """Return the digests of a question's wordings, as JSON. Pruning may have forgotten its row."""
    rows = db.execute(f"SELECT key FROM questions WHERE id IN {FAMILY}", {"question": question.id})
    return json.dumps([short_digest(key) for key in {question.key, *(row[0] for row in rows)}])


def _find(db: Database, key: str) -> int | None:
    """Return the id of the question with this key, or of the one that it is linked to."""
    row = db.execute("SELECT coalesce(linked_to, id) FROM questions WHERE key = ?", [key]).fetchone()
    return row[0] if row else None


class Questions(Queries):
    def get(self, id_: int) -> Question:
        with self._read() as db:
            sql = "SELECT text, criteria, demo, fields FROM questions WHERE id = ?"
            text, criteria, demo, fields = db.execute(sql, [id_]).fetchone()
        return Question(id_, text, criteria, bool(demo), parse_fields(fields))

    def find(self, wording: str, *, demo: bool = False) -> Question | None:
        """Return the question with this wording, or the one that it is linked to, or None."""
        with self._read() as db:
            id_ = _find(db, question_key(wording, demo=demo))
            return None if id_ is None else self.get(id_)

    def note(self, asked: Question) -> None:
        """Store a question and its criteria as a run would, without a run."""
        with self._write() as db:
            question_id(db, asked)

    def listed(self, limit: int, search: str = "", *, archived: bool = False) -> list[Listed]:
        """Return the questions whose wording contains `search`, with the latest first."""
        with self._read() as db:
            rows = db.execute(
                """SELECT id, text, criteria, demo,
                          (SELECT count(*) FROM runs WHERE question_id = questions.id)
                   FROM questions WHERE linked_to IS NULL AND archived = ?
                   AND instr(fold(text), fold(?)) ORDER BY id DESC LIMIT ?""",
                [archived, search, limit],
            ).fetchall()
            linked = "SELECT id, text FROM questions WHERE linked_to = ? AND key != ?"
            found = []
            for id_, text, criteria, demo, runs in rows:
                question = Question(id_, text, criteria, bool(demo))
                others = tuple(Question(*other) for other in db.execute(linked, [id_, question.key]))
                found.append(Listed(question, archived, runs, others))
        return found

    def links(self) -> tuple[float, ...]:
        """Return a value that changes whenever a question is linked or unlinked."""
        with self._read() as db:
            return tuple(
                db.execute(
                    "SELECT count(*), total(id), total(linked_to) FROM questions WHERE linked_to > 0"
                ).fetchone()
            )

    def edit(self, id_: int, text: str, criteria: str) -> None:
        """Change a question's wording and criteria.

        The old wording stays linked, so that asking it again still finds the labels.
        """
        with self._write() as db:
            key = question_key(text, demo=self.get(id_).demo)
            if _find(db, key) not in (None, id_):
                raise RankfilterError("Another question has that wording; link the two instead.")
            old = db.execute("SELECT key, text, demo FROM questions WHERE id = ?", [id_]).fetchone()
            if not db.execute("SELECT 1 FROM questions WHERE key = ?", [key]).fetchone():
                db.execute("UPDATE questions SET key = ? WHERE id = ?", [key, id_])
                sql = "INSERT INTO questions (key, text, demo, created_at, linked_to) VALUES (?, ?, ?, ?, ?)"
                db.execute(sql, [*old, now(), id_])
            db.execute("UPDATE questions SET text = ?, criteria = ? WHERE id = ?", [text, criteria, id_])

    def set_columns(self, id_: int, criteria: str, fields: Sequence[Column]) -> None:
        with self._write() as db:
            sql = "UPDATE questions SET criteria = ?, fields = ? WHERE id = ?"
            db.execute(sql, [criteria, dump_fields(fields), id_])

    def screening(self, id_: int) -> Screening:
        with self._read() as db:
            [body] = db.execute("SELECT screening FROM questions WHERE id = ?", [id_]).fetchone()
        return Screening(**{name: tuple(values) for name, values in json.loads(body).items()})

    def save_screening(self, id_: int, screening: Screening) -> None:
        with self._write() as db:
            db.execute(
                "UPDATE questions SET screening = ? WHERE id = ?", [json.dumps(asdict(screening)), id_]
            )

    def archive(self, id_: int, archived: bool) -> None:
        with self._write() as db:
            db.execute("UPDATE questions SET archived = ? WHERE id = ?", [archived, id_])

    def link(self, id_: int, to: int) -> None:
        """Link a question to another, which takes over its runs and labels.

        Each of those also keeps the id that it was asked under, so that this can be undone.
        """
        with self._write() as db:
            [to] = db.execute("SELECT coalesce(linked_to, id) FROM questions WHERE id = ?", [to]).fetchone()
            if to != id_:
                db.execute("UPDATE questions SET linked_to = ? WHERE ? IN (id, linked_to)", [to, id_])
                db.execute("UPDATE runs SET question_id = ? WHERE question_id = ?", [to, id_])

    def unlink(self, id_: int) -> None:
        with self._write() as db:
            db.execute("UPDATE questions SET linked_to = NULL WHERE id = ?", [id_])
            db.execute("UPDATE runs SET question_id = asked_id WHERE asked_id = ?", [id_])
