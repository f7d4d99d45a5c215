"""Texts' vectors, through the workspace's cache, and their cosines with a question."""

from collections.abc import Sequence

import numpy as np

from rankfilter.models.embedders import build_name, load_embedder
from rankfilter.store import Store
from rankfilter.support.arrays import Vectors
from rankfilter.support.progress import Progress
from rankfilter.support.text import digest

CHUNK = 128  # stored together; a cancel waits for one chunk at most


def vectors(store: Store, model: str, texts: Sequence[str], progress: Progress) -> Vectors:
    """Return a unit vector for each text. The model is loaded only if some text is not in the cache."""
    build = build_name(model)
    keys = {text: digest(build, text) for text in texts}
    known = store.caches.vectors(list(keys.values()))
    if missing := [text for text, key in keys.items() if key not in known]:
        encoded = load_embedder(model, progress).encode(missing)
        new = {keys[text]: vector for text, vector in zip(missing, encoded, strict=True)}
        store.caches.save_vectors(new)
        known |= new
    return np.stack([known[keys[text]] for text in texts])


def similarities(
    store: Store, model: str, question: str, texts: Sequence[str], progress: Progress
) -> list[float]:
    """Return each text's cosine with the question, rounded to six decimals."""
    asked, *others = vectors(store, model, [question, *texts], progress).astype(np.float64)
    return [round(float(vector @ asked), 6) for vector in others]
