"""How many candidates each stage lets through."""

import numpy as np

from rankfilter.decisions.snapshot import Outcome
from rankfilter.support.arrays import Floats, Mask

STAGES = ("gather", "dedupe", "rules", "embed", "judge", "teach", "read", "decide")
EMBEDDING_BINS = 20


def passing(outcome: Outcome) -> dict[str, Mask]:
    """So far, while a run goes on. Labels count only in the last stage."""
    unaided = outcome.unaided
    return {
        "dedupe": np.ones(len(unaided.codes), dtype=bool),
        "rules": ~unaided.at("rules"),
        "embed": ~unaided.at("rules", "embed"),
        "judge": unaided.keep | unaided.at("teach", "read"),
        "teach": unaided.keep | unaided.at("read"),
        "read": unaided.keep,
        "decide": outcome.decisions.keep,
    }


def survivors(outcome: Outcome) -> dict[str, int]:
    counts = {name: int(mask.sum()) for name, mask in passing(outcome).items()}
    return {"gather": outcome.findings.hit_count, **counts}


def embedding_histogram(scores: Floats) -> tuple[int, ...]:
    """Equal bins from 0 to 1. Negative scores count in the first."""
    return _histogram(scores * EMBEDDING_BINS, EMBEDDING_BINS)


def score_histogram(scores: Floats) -> tuple[int, ...]:
    """One bin for each whole score from 0 to 10."""
    return _histogram(scores, 11)


def _histogram(values: Floats, bins: int) -> tuple[int, ...]:
    known = np.clip(values[~np.isnan(values)], 0, bins - 1).astype(int)
    return tuple(np.bincount(known, minlength=bins).tolist())
