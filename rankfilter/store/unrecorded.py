"""The parts of a store that a run writes, in memory."""

import json
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlite_utils import Database

from rankfilter.domain.columns import Cell
from rankfilter.domain.policy import Policy
from rankfilter.domain.records import UNSTORED, Judgment
from rankfilter.store.caches import Caches
from rankfilter.store.database import Connections, connect
from rankfilter.store.lessons import Lesson, Lessons
from rankfilter.store.migrations import migrations
from rankfilter.store.policies import Policies
from rankfilter.store.questions import Questions
from rankfilter.store.run_locks import RunLock
from rankfilter.store.runs import NewRun, Runs


@cache
def _empty() -> bytes:
    """Return the bytes of an empty database, whose first run gets the id `UNSTORED`."""
    with closing(connect(":memory:")) as db:
        migrations.apply(db)
        db.execute("INSERT INTO sqlite_sequence (name, seq) VALUES ('runs', ?)", [UNSTORED - 1])
        db.commit()
        return bytes(db.conn.serialize())


class InMemory(Connections):
    """A database in memory with one connection, which threads take in turn."""

    def __init__(self) -> None:
        self._writing = threading.RLock()
        self._db = connect(":memory:")
        self._db.conn.deserialize(_empty())
        self._db.execute("PRAGMA foreign_keys = OFF")  # a run's lesson is in the store on disk
        self._db.execute("PRAGMA temp_store = MEMORY")

    def close(self) -> None:
        with self._writing:
            self._db.close()

    @contextmanager
    def read(self) -> Iterator[Database]:
        with self._writing:
            yield self._db


class UnrecordedRuns(Runs):
    """A place in memory for one run.

    It uses the real store's numbers for the run's question and policy, or 0 where that store has none.
    """

    def __init__(self, memory: InMemory, questions: Questions, policies: Policies) -> None:
        super().__init__(memory)
        self._questions, self._policies = questions, policies

    def begin(self, new: NewRun) -> tuple[int, RunLock]:
        asked = new.question
        known = self._questions.find(asked.text, demo=asked.demo)
        with self._write() as db:
            db.execute(
                "INSERT INTO questions (id, key, text, demo, created_at) VALUES (?, ?, '', ?, '')",
                [known.id if known else 0, asked.key, asked.demo],
            )
        return super().begin(new)

    def _policy_number(self, db: Database, policy: Policy) -> int:
        number = self._policies.number_of(policy) or 0
        db.execute(
            "INSERT OR REPLACE INTO policies (id, identity, body, created_at) VALUES (?, ?, ?, '')",
            [number, policy.identity, policy.model_dump_json()],
        )
        return number

    def _mark_if_cut_off(self, run_id: int) -> bool:
        return False

    def _lock(self, run_id: int) -> RunLock:
        return RunLock(None)


class UnrecordedLessons(Lessons):
    """A reader of the stored lessons. One that no stored run has needed yet lasts for this run alone."""

    _own: Lesson

    def get(self, number: int) -> Lesson:
        return self._own if number == UNSTORED else super().get(number)

    def _add(self, moment: tuple[Any, ...]) -> int:
        last_label_id, last_forgetting_id, links = moment
        self._own = Lesson(UNSTORED, last_label_id, last_forgetting_id, dict(json.loads(links)))
        return UNSTORED


class UnrecordedCaches(Caches):
    """A reader of the caches on disk. New vectors last for one run, since a vector would betray its text."""

    def __init__(self, connections: Connections) -> None:
        super().__init__(connections)
        self._vectors: dict[str, NDArray[np.float32]] = {}

    def vectors(self, keys: Sequence[str]) -> dict[str, NDArray[np.float32]]:
        return super().vectors(keys) | {key: self._vectors[key] for key in keys if key in self._vectors}

    def save_vectors(self, vectors: Mapping[str, NDArray[np.float32]]) -> None:
        self._vectors.update(vectors)

    def remember(self, key: str, value: object) -> None:
        """Store nothing, since a run asks nothing twice."""

    def save_judgments(self, judgments: Mapping[str, Judgment]) -> None:
        """Store nothing, since a run judges nothing twice."""

    def save_cells(self, cells: Mapping[str, Cell]) -> None:
        """Store nothing, since a run checks nothing twice."""
