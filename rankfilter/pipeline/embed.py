"""Scoring texts by their cosine with the question."""

from collections.abc import Collection, Sequence

import numpy as np

from rankfilter.models.embedders import build_name, load_embedder
from rankfilter.pipeline.snapshot import Snapshot
from rankfilter.progress import Progress
from rankfilter.store import Store
from rankfilter.text import digest

_CHUNK = 128  # stored together; a cancel waits for one chunk at most


def similarities(
    store: Store, model: str, question: str, texts: Sequence[str], progress: Progress
) -> list[float]:
    """The model is loaded only if some text is not in the cache."""
    build = build_name(model)
    keys = {text: digest(build, text) for text in (question, *texts)}
    vectors = store.caches.vectors(list(keys.values()))
    if missing := [text for text, key in keys.items() if key not in vectors]:
        new = dict(
            zip(map(keys.__getitem__, missing), load_embedder(model, progress).encode(missing), strict=True)
        )
        store.caches.save_vectors(new)
        vectors |= new
    asked = vectors[keys[question]].astype(np.float64)
    return [round(float(vectors[keys[text]] @ asked), 6) for text in texts]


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
