"""Lessons, and the labels that each had."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from rankfilter.domain.policy import Policy
from rankfilter.domain.records import Candidate, LabelEvent, Question
from rankfilter.errors import RankfilterError
from rankfilter.store.candidates import parse_identity
from rankfilter.store.database import Queries, now
from rankfilter.store.labels import EVENT_COLUMNS

_NOW = """SELECT (SELECT max(label_id) FROM teaching_labels), (SELECT coalesce(max(id), 0) FROM forgettings),
          (SELECT json_group_array(json_array(id, linked_to))
           FROM (SELECT id, linked_to FROM questions WHERE linked_to > 0 ORDER BY id))"""


@dataclass(frozen=True)
class Lesson:
    """What could be learned at one moment: how far the logs went, and which questions were linked."""

    number: int
    last_label_id: int
    last_forgetting_id: int
    links: Mapping[int, int]

    def family(self, question_id: int) -> tuple[int, ...]:
        """Return the ids of the wordings that were one question then, with the leading one first."""
        root = self.links.get(question_id, question_id)
        return (root, *(id_ for id_, to in self.links.items() if to == root))


class Given(NamedTuple):
    """An event of the log, with what was on screen."""

    event: LabelEvent
    question_id: int
    candidate: Candidate
    decision: str | None
    criteria: str


class Lessons(Queries):
    def moment(self) -> tuple[object, ...]:
        """Return a value that changes whenever there is something new to learn."""
        with self._read() as db:
            return tuple(db.execute(_NOW).fetchone())

    def latest(self) -> Lesson | None:
        """Return the lesson of this moment, storing it if it is new. Return None until a label may teach."""
        moment = self.moment()
        if moment[0] is None:
            return None
        if (number := self._number_of(moment)) is None:
            number = self._add(moment)
        return self.get(number)

    def _number_of(self, moment: tuple[Any, ...]) -> int | None:
        sql = "SELECT id FROM lessons WHERE (last_label_id, last_forgetting_id, links) = (?, ?, ?)"
        with self._read() as db:
            row = db.execute(sql, moment).fetchone()
        return row[0] if row else None

    def _add(self, moment: tuple[Any, ...]) -> int:
        with self._write() as db:
            if (number := self._number_of(moment)) is not None:  # another thread was first
                return number
            sql = """INSERT INTO lessons (last_label_id, last_forgetting_id, links, at)
                     VALUES (?, ?, ?, ?) RETURNING id"""
            return int(db.execute(sql, [*moment, now()]).fetchone()[0])

    def get(self, number: int) -> Lesson:
        with self._read() as db:
            sql = "SELECT id, last_label_id, last_forgetting_id, links FROM lessons WHERE id = ?"
            row = db.execute(sql, [str(number)]).fetchone()
        if row is None:
            raise RankfilterError(
                f'This workspace has no lesson {number}; write lesson = "latest" or "none".'
            )
        return Lesson(row[0], row[1], row[2], dict(json.loads(row[3])))

    def of(self, policy: Policy) -> Lesson | None:
        """Return the lesson that the policy names, or None if there is none."""
        named = policy.learning.lesson
        if named == "none":
            return None
        if named == "latest":
            return self.latest()
        return self.get(named)

    def question(self, lesson: Lesson, asked: Question) -> tuple[tuple[int, ...], int]:
        """Return a question's family, and the id of its last event in the lesson, or 0 if it has none."""
        with self._read() as db:
            row = db.execute("SELECT id FROM questions WHERE key = ?", [asked.key]).fetchone()
            family = lesson.family(row[0]) if row else ()
            sql = "SELECT max(label_id) FROM teaching_labels WHERE question_id = ? AND label_id <= ?"
            lasts = [db.execute(sql, [id_, lesson.last_label_id]).fetchone()[0] or 0 for id_ in family]
        return family, max(lasts, default=0)

    def event_uid(self, label_id: int) -> str:
        """Return a name for the log up to this event, which is unique across workspaces.

        The event's id would not do, since a restored backup gives the same ids again.
        """
        with self._read() as db:
            uid = db.execute("SELECT uid FROM labels WHERE id = ?", [label_id]).fetchone()[0]
        return f"{uid}{self._connections.path}"

    def of_questions(self, family: Sequence[int], last_id: int) -> list[Given]:
        """Return the family's events that may teach, up to `last_id`, with the oldest first."""
        return self._given(
            "t.question_id IN (SELECT value FROM json_each(?)) AND label_id <= ?",
            [json.dumps(family), last_id],
            -1,
        )

    def site_spans(self, lesson: Lesson, sites: Sequence[str]) -> dict[str, tuple[int, int]]:
        """Return the span of each site that has events in the lesson.

        A span is the id that the site's events come after, and the id of the last one.
        """
        with self._read() as db:
            rows = db.execute(
                """SELECT value,
                   (SELECT coalesce(max(last_label_id), 0) FROM forgettings WHERE site = value AND id <= ?),
                   (SELECT max(label_id) FROM teaching_labels WHERE site = value AND label_id <= ?)
                   FROM json_each(?)""",
                [lesson.last_forgetting_id, lesson.last_label_id, json.dumps(sites)],
            )
            return {site: (after, last) for site, after, last in rows if last and last > after}

    def of_site(self, site: str, span: tuple[int, int], latest: int) -> list[Given]:
        """Return at most the `latest` last events in a site's span, with the oldest first."""
        return self._given("site = ? AND label_id > ? AND label_id <= ?", [site, *span], latest)

    def sites(self, search: str, limit: int) -> list[str]:
        """Return the labelled sites whose name contains `search`, with the latest labelled first."""
        with self._read() as db:
            sql = """SELECT site FROM teaching_labels WHERE site != '' AND instr(site, ?)
                     GROUP BY site ORDER BY max(label_id) DESC LIMIT ?"""
            return [row[0] for row in db.execute(sql, [search, limit])]

    def questions(self, limit: int) -> list[int]:
        """Return the ids of the latest questions that have labels to teach with, apart from the demo's."""
        with self._read() as db:
            sql = """SELECT DISTINCT coalesce(linked_to, id) FROM questions
                     WHERE NOT demo AND EXISTS (SELECT 1 FROM teaching_labels WHERE question_id = id)
                     ORDER BY id DESC LIMIT ?"""
            return [row[0] for row in db.execute(sql, [limit])]

    def forget(self, site: str, author: str) -> None:
        """Record that the labels so far no longer count for or against the site."""
        with self._write() as db:
            sql = """INSERT INTO forgettings (site, last_label_id, author, at)
                     SELECT ?, coalesce(max(id), 0), ?, ? FROM labels"""
            db.execute(sql, [site, author, now()])

    def _given(self, where: str, values: Sequence[object], latest: int) -> list[Given]:
        """Return the latest events that match, with the oldest first.

        They have the keys that they were given with, since a later split or join must not change a lesson.
        """
        with self._read() as db:
            rows = db.execute(
                f"""SELECT t.question_id, title, snippet, url, site, decision, criteria, {EVENT_COLUMNS}
                    FROM teaching_labels AS t CROSS JOIN labels ON id = label_id
                    WHERE {where} ORDER BY label_id DESC LIMIT ?""",
                [*values, latest],
            ).fetchall()
        found = []
        for question, title, snippet, url, site, decision, criteria, *logged in reversed(rows):
            keys, aliases, _, at, *rest = logged
            identity = parse_identity(keys, aliases)
            event = LabelEvent(identity, datetime.fromisoformat(at), *rest)
            found.append(
                Given(
                    event, question, Candidate(identity, title, snippet, url, site, "", 1), decision, criteria
                )
            )
        return found
