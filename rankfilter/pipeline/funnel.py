"""How many candidates each stage lets through."""

import numpy as np

from rankfilter.pipeline.decide import PAGE_DROPS, Cause
from rankfilter.pipeline.scores import Floats
from rankfilter.pipeline.snapshot import Outcome

STAGES = ("gather", "dedupe", "rules", "embed", "judge", "read", "decide")
EMBEDDING_BINS = 20


def survivors(outcome: Outcome) -> dict[str, int]:
    """So far, while a run goes on. Labels count only in the last stage."""
    candidates, unaided = outcome.scored.candidates, outcome.unaided
    return {
        "gather": sum(candidate.hit_count for candidate in candidates),
        "dedupe": len(candidates),
        "rules": int((unaided.cause > Cause.TOO_OLD).sum()),
        "embed": int((unaided.cause > Cause.LOW_EMBEDDING).sum()),
        "judge": int((unaided.keep | unaided.by(*PAGE_DROPS)).sum()),
        "read": int(unaided.keep.sum()),
        "decide": int(outcome.decisions.keep.sum()),
    }


def embedding_histogram(scores: Floats) -> tuple[int, ...]:
    """Equal bins from 0 to 1. Negative scores count in the first."""
    return _histogram(scores * EMBEDDING_BINS, EMBEDDING_BINS)


def score_histogram(scores: Floats) -> tuple[int, ...]:
    """One bin for each whole score from 0 to 10."""
    return _histogram(scores, 11)


def _histogram(values: Floats, bins: int) -> tuple[int, ...]:
    known = np.clip(values[~np.isnan(values)], 0, bins - 1).astype(int)
    return tuple(np.bincount(known, minlength=bins).tolist())
