"""How many candidates each stage lets through, and a finished run's summary, which the Monitor reads."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain

import numpy as np

from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain.records import WHOLE_RUN, Tally
from rankfilter.support.arrays import Floats, Mask

STAGES = ("gather", "dedupe", "rules", "embed", "judge", "teach", "read", "decide")
EMBEDDING_BINS = 20


_DOMAINS = 10


def passing(outcome: Outcome) -> dict[str, Mask]:
    """Return, for each stage, which candidates have passed it; while a run goes on, those so far.

    Labels count only in the last stage.
    """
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
    """Return how many hits were gathered, and how many candidates passed each later stage."""
    counts = {name: int(mask.sum()) for name, mask in passing(outcome).items()}
    return {"gather": outcome.findings.hit_count, **counts}


def embedding_histogram(scores: Floats) -> tuple[int, ...]:
    """Count the scores in equal bins from 0 to 1. Negative scores count in the first."""
    return _histogram(scores * EMBEDDING_BINS, EMBEDDING_BINS)


def score_histogram(scores: Floats) -> tuple[int, ...]:
    """Count the scores in one bin for each whole score from 0 to 10."""
    return _histogram(scores, 11)


def _histogram(values: Floats, bins: int) -> tuple[int, ...]:
    known = np.clip(values[~np.isnan(values)], 0, bins - 1).astype(int)
    return tuple(np.bincount(known, minlength=bins).tolist())


def tallies(outcome: Outcome, hits: Mapping[str, Sequence[int]]) -> dict[str, Tally]:
    """Return a tally for the whole run, and one for each source.

    `hits` maps each source to the candidate id of each of its hits.
    """
    places = outcome.findings.places
    found = {}
    for name, ids in {WHOLE_RUN: list(chain(*hits.values())), **hits}.items():
        own = np.zeros(len(places), dtype=bool)
        own[[places[id_] for id_ in ids]] = True
        found[name] = _tally(outcome, own, len(ids))
    return found


def _tally(outcome: Outcome, own: Mask, hits: int) -> Tally:
    findings = outcome.findings
    passed = {name: mask & own for name, mask in passing(outcome).items()}
    given = (findings.judgment(index) for index in np.flatnonzero(own).tolist())
    judgments = [judgment for judgment in given if judgment and judgment.score is not None]
    domains = Counter(findings.candidates[index].domain for index in np.flatnonzero(passed["read"]).tolist())
    return Tally(
        survivors={"gather": hits} | {name: int(mask.sum()) for name, mask in passed.items()},
        embedding=embedding_histogram(findings.scores.embedding[passed["rules"]]),
        judge=score_histogram(findings.scores.judge[passed["embed"]]),
        unjudged=int((outcome.unaided.unjudged & own).sum()),
        failed=sum(bool(own[index]) for index in findings.failed),
        cached=sum(judgment.cached for judgment in judgments),
        served=dict(Counter(judgment.served_by for judgment in judgments if not judgment.cached)),
        kept_domains=dict(domains.most_common(_DOMAINS)),
    )
