"""Vectors and answers that need not be computed twice. A key is a digest of all that went in."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rankfilter.domain.columns import Cell
from rankfilter.domain.records import Judgment
from rankfilter.store.candidates import dump_parts, parse_parts
from rankfilter.store.database import Queries, now

_WANTED = "key IN (SELECT value FROM json_each(?))"


class Caches(Queries):
    def vectors(self, keys: Sequence[str]) -> dict[str, NDArray[np.float32]]:
        with self._read() as db:
            rows = db.execute(f"SELECT key, vector FROM vector_cache WHERE {_WANTED}", [json.dumps(keys)])
            return {key: np.frombuffer(vector, "<f4") for key, vector in rows}

    def save_vectors(self, vectors: Mapping[str, NDArray[np.float32]]) -> None:
        with self._write() as db:
            db.conn.executemany(
                "INSERT OR IGNORE INTO vector_cache (key, vector, at) VALUES (?, ?, ?)",
                ((key, vector.astype("<f4").tobytes(), now()) for key, vector in vectors.items()),
            )

    def recall(self, key: str) -> Any:
        """Return the answer that was remembered under this key, or None."""
        with self._read() as db:
            row = db.execute("SELECT value FROM answer_cache WHERE key = ?", [key]).fetchone()
        return json.loads(row[0]) if row else None

    def cells(self, keys: Sequence[str]) -> dict[str, Cell]:
        with self._read() as db:
            rows = db.execute(f"SELECT key, value FROM answer_cache WHERE {_WANTED}", [json.dumps(keys)])
            return {key: Cell(*json.loads(value)) for key, value in rows}

    def save_cells(self, cells: Mapping[str, Cell]) -> None:
        with self._write() as db:
            db.conn.executemany(
                "INSERT OR IGNORE INTO answer_cache (key, value, at) VALUES (?, ?, ?)",
                ((key, json.dumps(cell), now()) for key, cell in cells.items()),
            )

    def remember(self, key: str, value: object) -> None:
        """Store an answer for `recall`."""
        self.remember_setup(key, value)

    def remember_setup(self, key: str, value: object) -> None:
        """Store a value that says nothing of any question, which even an unrecorded run may do."""
        with self._write() as db:
            db.execute(
                "INSERT OR REPLACE INTO answer_cache (key, value, at) VALUES (?, ?, ?)",
                [key, json.dumps(value), now()],
            )

    def judgments(self, keys: Sequence[str]) -> dict[str, Judgment]:
        with self._read() as db:
            sql = f"SELECT key, score, reason, served_by, parts FROM judgment_cache WHERE {_WANTED}"
            return {
                row[0]: Judgment(row[1], row[2], row[3], cached=True, parts=parse_parts(row[4]))
                for row in db.execute(sql, [json.dumps(keys)])
            }

    def save_judgments(self, judgments: Mapping[str, Judgment]) -> None:
        """Store the judgments that have a score. Failures are left out, so that the next run tries again."""
        with self._write() as db:
            db.conn.executemany(
                """INSERT OR IGNORE INTO judgment_cache (key, score, reason, served_by, at, parts)
                   VALUES (?, ?, ?, ?, ?, ?)""",
                (
                    (key, j.score, j.reason, j.served_by, now(), dump_parts(j))
                    for key, j in judgments.items()
                    if j.score is not None
                ),
            )
