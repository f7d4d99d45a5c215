"""What labels teach about one question, with those that are linked to it."""

import threading
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import compress

import numpy as np
from cachetools import LRUCache, cached

from rankfilter.domain.identity import IdentityIndex
from rankfilter.domain.records import Candidate, Question
from rankfilter.learning.examples import settled
from rankfilter.learning.learner import Learner, Space, Texts, held_out_lifts
from rankfilter.models.similarity import vectors
from rankfilter.stats.safe_cut import safe_cut
from rankfilter.store import Store
from rankfilter.store.lessons import Lesson
from rankfilter.support.arrays import Floats, Mask
from rankfilter.support.progress import Progress
from rankfilter.support.text import shorten

_MOST_OF_A_KIND = 1_000  # keeps, and drops, that are fitted; this bounds time and memory


@dataclass(frozen=True, eq=False)
class TrainingLabels:
    """The documents whose labels a lesson has, for one question."""

    candidates: Sequence[Candidate]
    is_keep: Mask
    criteria: Sequence[str]  # what each label was given under
    _parts: dict[str, "TrainingLabels"] = field(default_factory=dict)

    @cached_property
    def _index(self) -> IdentityIndex:
        return IdentityIndex([candidate.identity for candidate in self.candidates])

    def has(self, candidates: Sequence[Candidate]) -> Mask:
        return np.array(
            [bool(self._index.matching(candidate.identity)) for candidate in candidates], dtype=bool
        )

    def under(self, criteria: str) -> "TrainingLabels":
        """Return those whose labels were given under these criteria."""
        own = np.array([each == criteria for each in self.criteria], dtype=bool)
        if own.all():
            return self
        if criteria not in self._parts:
            self._parts[criteria] = TrainingLabels(
                list(compress(self.candidates, own)), self.is_keep[own], [criteria] * int(own.sum())
            )
        return self._parts[criteria]

    @cached_property
    def texts(self) -> list[str]:
        return [candidate.text for candidate in self.candidates]

    def fitted(self, store: Store, wording: str, embedder: str, progress: Progress) -> "Fitted":
        return _cached_fit(
            (self, wording, embedder), partial(Fitted, store, self, wording, embedder, progress)
        )


def labelled(store: Store, lesson: Lesson, asked: Question) -> TrainingLabels:
    """Labels on other questions cost nothing here, and make no new fit."""
    family, last_id = store.lessons.question(lesson, asked)

    def read() -> TrainingLabels:
        given = settled(store.lessons.of_questions(family, last_id))
        return TrainingLabels(
            [each.candidate for each in given],
            np.array([each.event.label == "keep" for each in given], dtype=bool),
            [each.criteria for each in given],
        )

    return _cached_labels((family, store.lessons.event_uid(last_id)), read) if last_id else read()


class Fitted:
    """It rests on the labelled texts alone, so that a candidate gets the same lift in any run."""

    def __init__(
        self, store: Store, known: TrainingLabels, wording: str, embedder: str, progress: Progress
    ) -> None:
        progress("Learning from your labels", 0, 0)
        # Thinned evenly if there are too many, since the share of keeps is evidence too.
        step = max(known.is_keep.sum(), (~known.is_keep).sum()) // _MOST_OF_A_KIND + 1
        self._examples, self._is_keep = known.candidates[::-step], known.is_keep[::-step]
        texts = [*(candidate.text for candidate in self._examples), wording]
        raw = Texts.of(texts, vectors(store, embedder, texts, progress))
        self._space, self._asked, self._vectors = Space(raw), np.array([len(self._examples)]), raw.vectors
        self._texts = self._space.weighed(raw)
        self._learner = Learner(
            self._texts, np.flatnonzero(self._is_keep), np.flatnonzero(~self._is_keep), self._asked
        )

    def lifts(self, texts: Texts) -> Floats:
        return self._learner.lifts(self._space.weighed(texts))

    def reasons(self, texts: Texts, lifts: Floats) -> list[str]:
        """Each names the nearest example on the side that it was moved to."""
        reasons: list[str] = []
        for start in range(0, len(texts), 4_000):
            nearness = texts.vectors[start : start + 4_000] @ self._vectors[:-1].T
            up = lifts[start : start + 4_000] > 0
            nearest = np.where(self._is_keep == up[:, None], nearness, -2).argmax(axis=1)
            reasons += map(self._reason, up.tolist(), nearest.tolist())
        return reasons

    def cut(self, texts: Texts, lifts: Floats) -> tuple[Mask, Mask, int]:
        """Which are safe to drop; which are the lower half; and how many labels that half still lacks."""
        # Imported labels have no judge's score, so the cosine stands in for it on both sides.
        scores = lifts + 10 * (texts.vectors @ self._vectors[-1])
        cut = safe_cut(self._held_out, self._is_keep, scores)
        return scores < cut.below, scores <= np.median(scores), cut.wanted

    @cached_property
    def _held_out(self) -> Floats:
        cosines = self._vectors[:-1] @ self._vectors[-1]
        return np.asarray(held_out_lifts(self._texts, self._is_keep, self._asked) + 10 * cosines)

    def _reason(self, up: bool, nearest: int) -> str:
        direction, done = ("Higher", "kept") if up else ("Lower", "dropped")
        if self._is_keep[nearest] != up:  # there are labels on one side only
            return f"{direction}: unlike what you {'dropped' if up else 'kept'}"
        return f"{direction}: like '{shorten(self._examples[nearest].heading, 60)}', which you {done}"


@cached(LRUCache(32), key=lambda key, _: key, lock=threading.Lock())
def _cached_labels(key: Hashable, work: Callable[[], TrainingLabels]) -> TrainingLabels:
    """Return the labels that are cached under the key, or else read them."""
    return work()


@cached(LRUCache(8), key=lambda key, _: key, lock=threading.Lock())
def _cached_fit(key: Hashable, work: Callable[[], Fitted]) -> Fitted:
    """Return the model that is cached under the key, or else fit it."""
    return work()
