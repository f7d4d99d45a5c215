"""What tuning keeps: the split of the labels, named variants, and each look at the test part."""

import json
from collections.abc import Iterable, Mapping

from rankfilter.domain.policy import JudgeChoice
from rankfilter.store.database import Queries, now


class Tuning(Queries):
    def parts(self) -> dict[int, str]:
        """Return the part of the split that each question's labels are in, by the question's id."""
        with self._read() as db:
            return dict(db.execute("SELECT question_id, part FROM question_parts").fetchall())

    def assign(self, parts: Mapping[int, str]) -> None:
        """Store the part of each question. A question that has a part already keeps it."""
        with self._write() as db:
            db.conn.executemany(
                "INSERT OR IGNORE INTO question_parts (question_id, part) VALUES (?, ?)", parts.items()
            )

    def names(self) -> dict[JudgeChoice, str]:
        """Return the name of each variant that has one."""
        with self._read() as db:
            rows = db.execute("SELECT judge, name FROM variants WHERE name != '' ORDER BY rowid")
            return {JudgeChoice.checked(json.loads(judge)): name for judge, name in rows}

    def name(self, judge: JudgeChoice, name: str) -> None:
        """Give a variant a name."""
        with self._write() as db:
            sql = """INSERT INTO variants (judge, name) VALUES (?, ?)
                     ON CONFLICT DO UPDATE SET name = excluded.name"""
            db.execute(sql, [_key(judge), name])

    def thresholds(self, judge: JudgeChoice) -> dict[str, float]:
        """Return the thresholds that were saved for an imported judge, which no policy can hold."""
        with self._read() as db:
            row = db.execute("SELECT thresholds FROM variants WHERE judge = ?", [_key(judge)]).fetchone()
        return dict(json.loads(row[0])) if row else {}

    def save_thresholds(self, judge: JudgeChoice, thresholds: Mapping[str, float]) -> None:
        with self._write() as db:
            sql = """INSERT INTO variants (judge, name, thresholds) VALUES (?, '', ?)
                     ON CONFLICT DO UPDATE SET thresholds = excluded.thresholds"""
            db.execute(sql, [_key(judge), json.dumps(thresholds)])

    def look(self, digest: str, judge: JudgeChoice, label_ids: Iterable[int]) -> int:
        """Record a look, and return its number. The same comparison again is no new look."""
        with self._write() as db:
            values = [digest, _key(judge), json.dumps(sorted(label_ids)), now()]
            db.execute(
                "INSERT OR IGNORE INTO looks (digest, judge, label_ids, at) VALUES (?, ?, ?, ?)", values
            )
            return self.look_number(digest)

    def look_number(self, digest: str) -> int:
        """Return the number of the look with this digest, or 0 if that comparison was never made."""
        with self._read() as db:
            row = db.execute("SELECT id FROM looks WHERE digest = ?", [digest]).fetchone()
        return int(row[0]) if row else 0

    def look_count(self) -> int:
        with self._read() as db:
            return int(db.execute("SELECT count(*) FROM looks").fetchone()[0])

    def labels_that_tested(self, judge: JudgeChoice) -> set[int]:
        """Return the ids of the labels in every look at this judge."""
        with self._read() as db:
            rows = db.execute("SELECT label_ids FROM looks WHERE judge = ?", [_key(judge)])
            return {id_ for [ids] in rows for id_ in json.loads(ids)}


def _key(judge: JudgeChoice) -> str:
    """Return the text that a judge is stored under.

    Defaults are left out, so that a new key in a judge's table does not make it another judge.
    """
    return judge.model_dump_json(exclude_defaults=True)
