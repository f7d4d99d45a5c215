"""Finding labelled documents across all questions."""

from rankfilter.domain.policy import Example
from rankfilter.store.database import Table
from rankfilter.support.text import fold, shorten

_KEY = "json_extract(keys, '$[0]')"


class LabelSearch(Table):
    def candidates(self, search: str, question_id: int | None, reviewer: str | None, limit: int) -> list[int]:
        """One candidate for each labelled document, the latest labelled first."""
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
        """Those that several people labelled."""
        with self._read() as db:
            sql = """SELECT coalesce(linked_to, id) AS family
                     FROM (SELECT DISTINCT reviewer, question_id FROM labels)
                     JOIN questions ON id = question_id GROUP BY family HAVING count(DISTINCT reviewer) > 1"""
            return [row[0] for row in db.execute(sql)]

    def dropped_domains(self) -> list[tuple[str, int, int]]:
        """Those that reviewers keep dropping, with their drops and keeps. A DOI's domain says nothing."""
        with self._read() as db:
            return db.execute(
                f"""SELECT domain, count(*) FILTER (WHERE label = 'drop') AS drops,
                           count(*) FILTER (WHERE label = 'keep') AS keeps
                    FROM (SELECT max(id), label, candidate_id FROM labels GROUP BY question_id, {_KEY})
                    JOIN candidates ON id = candidate_id WHERE domain NOT IN ('', 'doi.org')
                    GROUP BY domain HAVING drops >= max(5, 9 * keeps) ORDER BY drops DESC LIMIT 30"""
            ).fetchall()

    def examples(self, limit: int) -> list[Example]:
        """Up to `limit` keeps and as many drops that nobody disputed: overrides first, then the latest.

        A document that has a blind or independent label is never offered, since those measure the judge.
        """
        with self._read() as db:
            rows = db.execute(
                f"""WITH standing AS (
                        SELECT max(id), *, {_KEY} AS document FROM labels
                        GROUP BY question_id, document, reviewer
                    ), settled AS (
                        SELECT max(id), * FROM standing AS own
                        WHERE label IN ('keep', 'drop') AND NOT EXISTS (
                            SELECT 1 FROM label_names JOIN labels ON labels.id = label_id
                            WHERE name = own.document AND origin IN ('audit', 'independent', 'ruling')
                        ) GROUP BY question_id, document HAVING count(DISTINCT label) = 1
                    )
                    SELECT text, document, title, snippet, label, trim(drop_reason || ' ' || note) FROM (
                        SELECT *, row_number() OVER (
                            PARTITION BY label ORDER BY coalesce(decision != label, 0) DESC, id DESC
                        ) AS place FROM settled
                    ) JOIN questions ON questions.id = question_id WHERE place <= ? ORDER BY place""",
                [limit],
            ).fetchall()
        return [
            Example(
                question=asked,
                document=key,
                title=shorten(title, 200),
                text=shorten(text, 400),
                label=label,
                note=shorten(note, 200),
            )
            for asked, key, title, text, label, note in rows
        ]
