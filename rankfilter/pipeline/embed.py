"""Giving each of a run's candidates its embedding score."""

from collections.abc import Collection

import numpy as np

from rankfilter.decisions.snapshot import Snapshot
from rankfilter.models import closeness
from rankfilter.models.similarity import CHUNK
from rankfilter.store import Store
from rankfilter.support.progress import Progress


def embed(store: Store, snapshot: Snapshot, progress: Progress, only: Collection[int] = ()) -> None:
    """Give an embedding score to every candidate that has none yet.

    That includes those that a rule drops, because the rules can change.
    """
    run, findings = snapshot.run, snapshot.findings
    waiting = [
        findings.candidates[index] for index in np.isnan(findings.scores.embedding).nonzero()[0].tolist()
    ]
    waiting = [candidate for candidate in waiting if not only or candidate.id in only]
    # A bare address whose page could not be read gets no score: the address says too little to drop it.
    waiting = [c for c in waiting if not (c.is_bare and c.id in findings.readings)]
    for start in range(0, len(waiting), CHUNK):
        progress("Embedding", start, len(waiting))
        chunk = waiting[start : start + CHUNK]
        found = closeness.of_candidates(store, run.policy.embedder, run.question.text, chunk, progress)
        store.candidates.save_closeness(run.id, {c.id: each for c, each in zip(chunk, found, strict=True)})
