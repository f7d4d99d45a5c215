"""The append-only log of the cells that reviewers corrected or filled."""

from rankfilter.domain.label_state import Correction
from rankfilter.store.database import Connections, Queries, now
from rankfilter.store.labels import identity_now, shown_of
from rankfilter.store.questions import FAMILY
from rankfilter.store.regroupings import RegroupingLog


class CorrectionLog(Queries):
    def __init__(self, connections: Connections, regroupings: RegroupingLog) -> None:
        super().__init__(connections)
        self._regroupings = regroupings

    def record(
        self, uid: str, candidate_id: int, column: str, value: str, reviewer: str, undoes: str | None = None
    ) -> bool:
        """Store a correction, and return True if it is new. Sent twice, it is stored once."""
        with self._write() as db:
            if (shown := shown_of(db, candidate_id)) is None:
                return False
            place = [shown[name] for name in ("question_id", "run_id", "keys", "aliases", "shown")]
            sql = """INSERT OR IGNORE INTO corrections (uid, question_id, run_id, keys, aliases, shown,
                         reviewer, at, column_key, value, undoes)
                     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"""
            return bool(db.execute(sql, [uid, *place, reviewer, now(), column, value, undoes]).rowcount)

    def of_question(self, question_id: int) -> list[Correction]:
        regroupings = self._regroupings.current()
        with self._read() as db:
            rows = db.execute(
                f"""SELECT keys, aliases, shown, id, uid, reviewer, column_key, value, undoes
                    FROM corrections WHERE question_id IN {FAMILY} ORDER BY id""",
                {"question": question_id},
            )
            return [Correction(identity_now(row[0], row[1], row[2], regroupings), *row[3:]) for row in rows]

    def last_id(self, question_id: int) -> int:
        with self._read() as db:
            sql = f"SELECT coalesce(max(id), 0) FROM corrections WHERE question_id IN {FAMILY}"
            return int(db.execute(sql, {"question": question_id}).fetchone()[0])
