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

_MOST_OF_A_KIND = 1_000  # the most keeps, and the most drops, to fit; this bounds time and memory
_AT_ONCE = 4_000  # texts; this bounds the memory


@dataclass(frozen=True, eq=False)
class TrainingLabels:
    """TrainingLabels holds the documents that a lesson has labels for, on one question."""

    candidates: Sequence[Candidate]
    is_keep: Mask
    criteria: Sequence[str]  # what each label was given under
    _parts: dict[str, "TrainingLabels"] = field(default_factory=dict)

    @cached_property
    def _index(self) -> IdentityIndex:
        return IdentityIndex([candidate.identity for candidate in self.candidates])

    def has(self, candidates: Sequence[Candidate]) -> Mask:
        """Return a mask of the candidates that are among the labelled documents."""
        return np.array(
            [bool(self._index.matching(candidate.identity)) for candidate in candidates], dtype=bool
        )

    def under(self, criteria: str) -> "TrainingLabels":
        """Return the documents whose labels were given under these criteria."""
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
        """Return the model fitted to these labels and the question's wording, from the cache if possible."""
        return _cached_fit(
            (self, wording, embedder), partial(Fitted, store, self, wording, embedder, progress)
        )


def labelled(store: Store, lesson: Lesson, asked: Question) -> TrainingLabels:
    """Return the lesson's labels for this question and for those linked to it.

    The result is cached by their last event, so labels on other questions cost nothing and cause no new fit.
    """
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
    """A Fitted is a learner trained on one question's labels.

    It rests on the labelled texts alone, so that a candidate gets the same lift in any run.
    """

    def __init__(
        self, store: Store, known: TrainingLabels, wording: str, embedder: str, progress: Progress
    ) -> None:
        progress("Learning from your labels", 0, 0)
        # Too many labels are thinned evenly, since the share of keeps is evidence too.
        step = max(known.is_keep.sum(), (~known.is_keep).sum()) // _MOST_OF_A_KIND + 1
        self._examples, self._is_keep = known.candidates[::-step], known.is_keep[::-step]
        texts = [*(candidate.text for candidate in self._examples), wording]
        raw = Texts.of(texts, vectors(store, embedder, texts, progress))
        self._space = Space(raw)
        self._asked = np.array([len(self._examples)])  # the question is the last row
        self._vectors = raw.vectors
        self._texts = self._space.weighed(raw)
        self._learner = Learner(
            self._texts, np.flatnonzero(self._is_keep), np.flatnonzero(~self._is_keep), self._asked
        )

    def lifts(self, texts: Texts) -> Floats:
        return self._learner.lifts(self._space.weighed(texts))

    def reasons(self, texts: Texts, lifts: Floats) -> list[str]:
        """Return a reason for each lift: it names the nearest keep if positive, else the nearest drop."""
        reasons: list[str] = []
        for start in range(0, len(texts), _AT_ONCE):
            nearness = texts.vectors[start : start + _AT_ONCE] @ self._vectors[:-1].T
            up = lifts[start : start + _AT_ONCE] > 0
            # No cosine is as low as -2, so that rules out the examples on the other side.
            nearest = np.where(self._is_keep == up[:, None], nearness, -2).argmax(axis=1)
            reasons += map(self._reason, up.tolist(), nearest.tolist())
        return reasons

    def cut(self, texts: Texts, lifts: Floats) -> tuple[Mask, Mask, int]:
        """Return the texts that are safe to drop, the lower half, and how many labels that half lacks."""
        # Imported labels have no judge's score, so the cosine stands in for it on both sides.
        scores = lifts + 10 * (texts.vectors @ self._vectors[-1])
        cut = safe_cut(self._held_out, self._is_keep, scores)
        return scores < cut.below, scores <= np.median(scores), cut.wanted

    @cached_property
    def _held_out(self) -> Floats:
        """Score the labelled texts on the scale of `cut`, each by a fit that did not see its label."""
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
