"""The sources that reviewers added to a question."""

from rankfilter.domain.records import BY_HAND, Hit
from rankfilter.store.database import Queries
from rankfilter.store.questions import FAMILY


class AddedSources(Queries):
    def of_question(self, question_id: int) -> list[Hit]:
        sql = f"SELECT DISTINCT title, snippet, url, doi FROM added_sources WHERE question_id IN {FAMILY}"
        with self._read() as db:
            return [Hit(BY_HAND, 1, "", *row) for row in db.execute(sql, {"question": question_id})]

    def add(self, run_id: int, hit: Hit) -> None:
        """Add a source to the question that this run asked."""
        with self._write() as db:
            sql = """INSERT INTO added_sources (question_id, title, snippet, url, doi)
                     SELECT asked_id, ?, ?, ?, ? FROM runs WHERE id = ?"""
            db.execute(sql, [hit.title, hit.snippet, hit.url, hit.doi, run_id])

    def remove(self, question_id: int, hit: Hit) -> None:
        with self._write() as db:
            db.execute(
                f"""DELETE FROM added_sources WHERE question_id IN {FAMILY}
                    AND (title, snippet, url, doi) = (:title, :snippet, :url, :doi)""",
                {"question": question_id}
                | {name: getattr(hit, name) for name in ("title", "snippet", "url", "doi")},
            )
