"""Scoring texts by their cosine with the question."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np

from rankfilter.decisions.snapshot import Snapshot
from rankfilter.models.embedders import build_name, load_embedder
from rankfilter.store import Store
from rankfilter.support.arrays import Vectors
from rankfilter.support.progress import Progress
from rankfilter.support.text import digest

_CHUNK = 128  # stored together; a cancel waits for one chunk at most


def vectors(store: Store, model: str, texts: Sequence[str], progress: Progress) -> Vectors:
    """The model is loaded only if some text is not in the cache."""
    build = build_name(model)
    keys = {text: digest(build, text) for text in texts}
    known = store.caches.vectors(list(keys.values()))
    if missing := [text for text, key in keys.items() if key not in known]:
        new = dict(
            zip(map(keys.__getitem__, missing), load_embedder(model, progress).encode(missing), strict=True)
        )
        store.caches.save_vectors(new)
        known |= new
    return np.stack([known[keys[text]] for text in texts])


def similarities(
    store: Store, model: str, question: str, texts: Sequence[str], progress: Progress
) -> list[float]:
    asked, *others = vectors(store, model, [question, *texts], progress).astype(np.float64)
    return [round(float(vector @ asked), 6) for vector in others]


def similarities_in_steps(
    store: Store, model: str, texts: Mapping[str, Sequence[str]], progress: Progress
) -> dict[str, list[float]]:
    """For the texts of each question."""
    scores: dict[str, list[float]] = {question: [] for question in texts}
    total = sum(map(len, texts.values()))
    for question, some in texts.items():
        for start in range(0, len(some), _CHUNK):
            progress("Embedding", sum(map(len, scores.values())), total)
            scores[question] += similarities(store, model, question, some[start : start + _CHUNK], progress)
    return scores


def embed(store: Store, snapshot: Snapshot, progress: Progress, only: Collection[int] = ()) -> None:
    """Scores every candidate that has no score yet, even those that a rule drops: rules can change."""
    run, scored = snapshot.run, snapshot.scored
    waiting = [scored.candidates[index] for index in np.isnan(scored.scores.embedding).nonzero()[0].tolist()]
    waiting = [candidate for candidate in waiting if not only or candidate.id in only]
    for start in range(0, len(waiting), _CHUNK):
        progress("Embedding", start, len(waiting))
        chunk = waiting[start : start + _CHUNK]
        scores = similarities(
            store, run.policy.embedder, run.question.text, [c.text for c in chunk], progress
        )
        store.candidates.save_embedding_scores(
            run.id, {c.id: score for c, score in zip(chunk, scores, strict=True)}
        )
