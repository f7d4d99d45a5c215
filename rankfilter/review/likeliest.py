"""Likeliest keeps first."""

import logging
import threading
from collections.abc import Iterator, Sequence

import numpy as np

from rankfilter.decisions.scores import Scores
from rankfilter.decisions.snapshot import Snapshot
from rankfilter.domain.policy import Policy
from rankfilter.domain.records import Candidate, Label
from rankfilter.learning.learner import Learner
from rankfilter.models.similarity import vectors
from rankfilter.store import Store
from rankfilter.support import threads
from rankfilter.support.arrays import Floats, Indexes, Mask
from rankfilter.support.progress import silent

log = logging.getLogger("rankfilter")


def prior(scores: Scores) -> Floats:
    """The embedding, moved by the judge's score where there is one."""
    return np.nan_to_num(scores.embedding) + np.nan_to_num(scores.judge - 5) / 10


def learner_for(
    store: Store, policy: Policy, questions: Sequence[str], candidates: Sequence[Candidate], scores: Scores
) -> Learner:
    texts = [*(candidate.text for candidate in candidates), *questions]
    # An LLM knows what words and vectors cannot show. The local judge mostly repeats the embedding.
    trust = 0.2 if policy.judge.is_llm or policy.judge.is_imported else 0.03
    return Learner(texts, vectors(store, policy.embedder, texts, silent), prior(scores), trust)


def ranked(learner: Learner, keeps: Mask, drops: Mask) -> Indexes:
    return np.argsort(-learner.scores(keeps, drops), kind="stable")


class Refitting:
    """One run's order. It is refitted in the background, so that no card waits."""

    def __init__(self, store: Store, snapshot: Snapshot) -> None:
        self._store = store
        self._order = np.argsort(-prior(snapshot.findings.scores), kind="stable")
        self._latest = snapshot
        self._learner: Learner | None = None
        self._fitting = threading.Lock()
        self._fitted = 0
        self.failed = False

    def order(self, snapshot: Snapshot) -> Indexes:
        self._latest = snapshot
        if snapshot.standings.last_id != self._fitted and self._fitting.acquire(blocking=False):
            threads.start(self._refit)
        return self._order

    def _refit(self) -> None:
        try:
            while (snapshot := self._latest).standings.last_id != self._fitted:
                findings, labels = snapshot.findings, snapshot.standings.labels
                self._fitted = snapshot.standings.last_id
                self._learner = self._learner or learner_for(
                    self._store,
                    snapshot.run.policy,
                    [snapshot.run.question.text],
                    findings.candidates,
                    findings.scores,
                )
                self._order = ranked(self._learner, labels == Label.KEEP.value, labels == Label.DROP.value)
                self.failed = False
        except Exception:
            log.exception("The queue could not learn from the labels.")
            self.failed = True
        finally:
            self._fitting.release()


def review(learner: Learner, is_keep: Mask, start: Sequence[int], batch: int) -> Iterator[int]:
    """Every index, in the order that it comes up. The learner sees a label only after that."""
    seen, coming = np.zeros(len(is_keep), dtype=bool), list(dict.fromkeys(start))
    while coming or not seen.all():
        yield from coming
        seen[coming] = True
        order = ranked(learner, seen & is_keep, seen & ~is_keep)
        coming = order[~seen[order]][:batch].tolist()
