"""Likeliest keeps first."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from rankfilter.decisions.scores import Scores
from rankfilter.decisions.snapshot import Snapshot
from rankfilter.domain.records import Candidate, Label
from rankfilter.errors import Unavailable
from rankfilter.learning.learner import Learner, Space, Texts
from rankfilter.models.embedders import embedder_for
from rankfilter.models.similarity import vectors
from rankfilter.store import Store
from rankfilter.support.arrays import Floats, Indexes, Mask
from rankfilter.support.progress import silent
from rankfilter.support.threads import BackgroundValue

# docs/measurements.md has the figures behind these.
_ASSUMED = 100  # unread candidates that are taken as drops
_MOST_GAIN = 100  # the learner's gain grows with the number of labels, up to this
_MEANING = 0.3  # less than in a lesson, since within one review the words tell more
_HINTS = 0.1  # labels do not teach what the criteria say, so their hints never fade


def prior(scores: Scores) -> Floats:
    """Return the scores that order a queue before any label.

    A judge that gave no score is taken to agree with the embedding.
    """
    return np.nan_to_num(scores.order)


class Ranker:
    """A Ranker orders a run's candidates by how likely each is a keep, given the labels so far.

    Unlike a lesson, it may weigh words by the whole run: its order is not a score, and is never stored.
    """

    def __init__(
        self,
        store: Store,
        embedder: str,
        questions: Sequence[str],
        candidates: Sequence[Candidate],
        scores: Scores,
    ) -> None:
        texts = [*(candidate.text for candidate in candidates), *questions]
        try:
            found = vectors(store, embedder_for(embedder, questions[0], texts), texts, silent)
        except Unavailable:  # without the multilingual model, the words still teach
            found = vectors(store, embedder, texts, silent)
        raw = Texts.of(texts, found)
        self._texts, self._prior = Space(raw).weighed(raw), prior(scores)
        self._hint = np.broadcast_to(scores.hint, len(candidates))

    def order(self, keeps: Mask, drops: Mask) -> Indexes:
        """Return all indexes, likeliest keep first.

        Labels come from the top, so they hold few ordinary drops. In a large run, a second fit therefore
        takes some of the unread candidates that rank low as drops.
        """
        order = self._fit(keeps, drops, [])
        unread = order[~(keeps | drops)[order]]
        if len(unread) <= 2 * _ASSUMED or not keeps.any():
            return order
        lower = unread[len(unread) // 2 :]
        assumed = np.random.default_rng(len(unread)).choice(lower, _ASSUMED, replace=False)
        return self._fit(keeps, drops, assumed.tolist())

    def _fit(self, keeps: Mask, drops: Mask, assumed: list[int]) -> Indexes:
        """Fit a learner to the labels and the `assumed` drops, and return all indexes, best first."""
        size = len(self._prior)
        questions = np.arange(size, len(self._texts))
        gain = min(int(keeps.sum() + drops.sum()), _MOST_GAIN)
        learner = Learner(
            self._texts,
            np.flatnonzero(keeps),
            np.flatnonzero(drops),
            questions,
            assumed,
            gain=gain,
            meaning_weight=_MEANING,
        )
        scores = _trust(self._prior[keeps], self._prior[drops]) * self._prior
        scores += _trust(self._hint[keeps], self._hint[drops]) * gain * _HINTS * self._hint
        return np.argsort(-scores - learner.lifts(self._texts)[:size], kind="stable")


def _trust(of_keeps: Floats, of_drops: Floats) -> float:
    """Return a weight from 0 to 1 for a score, which falls if it ranks drops above keeps."""
    pairs_in_order = np.searchsorted(np.sort(of_drops), of_keeps, "right").sum()
    pairs_by_chance = len(of_keeps) * len(of_drops) / 2
    return min(float(pairs_in_order + 1) / (pairs_by_chance + 1), 1) ** 2


class Refitting:
    """A Refitting holds one run's order, and refits it in the background so that no card waits."""

    def __init__(self, store: Store, snapshot: Snapshot) -> None:
        self._store, self._first = store, snapshot
        self._order = BackgroundValue(np.argsort(-prior(snapshot.findings.scores), kind="stable"), 0)

    @property
    def failed(self) -> bool:
        return self._order.failed

    def order(self, snapshot: Snapshot) -> Indexes:
        """Return the latest order at once, and start a refit if the labels have changed.

        Blind labels are left out of the fit.
        """

        def refit() -> Indexes:
            labels = snapshot.standings.labels.copy()
            blind = [i for i, events in snapshot.standings.events.items() if any(e.is_blind for e in events)]
            labels[blind] = Label.NONE
            return self._ranker.order(labels == Label.KEEP.value, labels == Label.DROP.value)

        self._order.follow(snapshot.standings.last_id, refit)
        return self._order.value

    @cached_property
    def _ranker(self) -> Ranker:
        run, findings = self._first.run, self._first.findings
        return Ranker(
            self._store, run.policy.embedder, [run.question.text], findings.candidates, findings.scores
        )


def review(ranker: Ranker, is_keep: Mask, start: Sequence[int], batch: int) -> Iterator[int]:
    """Simulate a review, and yield every index in the order that it comes up.

    The learner sees a label only after its index was yielded, and is refitted after each `batch`.
    """
    seen, coming = np.zeros(len(is_keep), dtype=bool), list(dict.fromkeys(start))
    while coming or not seen.all():
        yield from coming
        seen[coming] = True
        order = ranker.order(seen & is_keep, seen & ~is_keep)
        coming = order[~seen[order]][:batch].tolist()
