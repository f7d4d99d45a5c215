"""Finding labelled documents across all questions."""

from rankfilter.domain.records import BLIND_ORIGINS
from rankfilter.store.database import Queries
from rankfilter.support.text import fold

_KEY = "json_extract(keys, '$[0]')"


class LabelSearch(Queries):
    def candidates(self, search: str, question_id: int | None, reviewer: str | None, limit: int) -> list[int]:
        """Return one candidate's id for each labelled document that matches, the latest labelled first."""
        words = fold(search).split()
        text = "fold(title || ' ' || snippet || ' ' || url || ' ' || note || ' ' || text)"
        found: dict[tuple[int, str], int] = {}
        with self._read() as db:
            for question, key, candidate_id in db.execute(
                f"""SELECT coalesce(linked_to, question_id) AS family, {_KEY}, candidate_id
                    FROM labels CROSS JOIN questions ON questions.id = question_id
                    WHERE family = coalesce(?, family) AND reviewer = coalesce(?, reviewer)
                    {f" AND instr({text}, ?)" * len(words)} ORDER BY labels.id DESC""",
                [question_id, reviewer, *words],
            ):
                found.setdefault((question, key), candidate_id)
                if len(found) == limit:
                    break
        return list(found.values())

    def reviewers(self) -> list[str]:
        with self._read() as db:
            return [row[0] for row in db.execute("SELECT DISTINCT reviewer FROM labels ORDER BY reviewer")]

    def shared_questions(self) -> list[int]:
        """Return the ids of the questions that several people labelled."""
        with self._read() as db:
            sql = """SELECT coalesce(linked_to, id) AS family
                     FROM (SELECT DISTINCT reviewer, question_id FROM labels)
                     JOIN questions ON id = question_id GROUP BY family HAVING count(DISTINCT reviewer) > 1"""
            return [row[0] for row in db.execute(sql)]

    def for_examples(self, label: str) -> list[int]:
        """Return one candidate's id for each document that was ever given this label.

        Overrides come first, and then the latest. A document that has a blind label is never offered, since
        those measure the judge; nor is a disputed one, or one of the demo.
        """
        with self._read() as db:
            rows = db.execute(
                f"""SELECT candidate_id, max(id) AS latest FROM labels AS own WHERE label = ?
                    AND question_id NOT IN (SELECT id FROM questions WHERE demo) AND NOT EXISTS (
                        SELECT 1 FROM label_names JOIN labels ON labels.id = label_id
                        WHERE name = json_extract(own.keys, '$[0]') AND label_names.question_id IN (
                            SELECT other.id FROM questions AS its CROSS JOIN questions AS other
                            ON coalesce(its.linked_to, its.id) IN (other.id, other.linked_to)
                            WHERE its.id = own.question_id)
                        AND origin IN {(*BLIND_ORIGINS, "ruling")})
                    GROUP BY (SELECT coalesce(linked_to, id) FROM questions WHERE id = question_id), {_KEY}
                    ORDER BY coalesce(decision != label, 0) DESC, latest DESC""",
                [label],
            )
            return [row[0] for row in rows]
