"""Summing a finished run up, so that watching many runs need not load their candidates."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain

import numpy as np

from rankfilter.decisions import funnel
from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain.records import WHOLE_RUN, Tally
from rankfilter.support.arrays import Mask

_DOMAINS = 10


def tallies(outcome: Outcome, hits: Mapping[str, Sequence[int]]) -> dict[str, Tally]:
    """For the whole run, and for each source. `hits` has, for each of a source's hits, its candidate's id."""
    places, found = outcome.findings.places, {}
    for name, ids in {WHOLE_RUN: list(chain(*hits.values())), **hits}.items():
        own = np.zeros(len(places), dtype=bool)
        own[[places[id_] for id_ in ids]] = True
        found[name] = _tally(outcome, own, len(ids))
    return found


def _tally(outcome: Outcome, own: Mask, hits: int) -> Tally:
    findings, passed = outcome.findings, {name: mask & own for name, mask in funnel.passing(outcome).items()}
    given = (findings.judgment(index) for index in np.flatnonzero(own).tolist())
    judgments = [judgment for judgment in given if judgment and judgment.score is not None]
    domains = Counter(findings.candidates[index].domain for index in np.flatnonzero(passed["read"]).tolist())
    return Tally(
        survivors={"gather": hits} | {name: int(mask.sum()) for name, mask in passed.items()},
        embedding=funnel.embedding_histogram(findings.scores.embedding[passed["rules"]]),
        judge=funnel.score_histogram(findings.scores.judge[passed["embed"]]),
        unjudged=int((outcome.unaided.unjudged & own).sum()),
        failed=sum(bool(own[index]) for index in findings.failed),
        cached=sum(judgment.cached for judgment in judgments),
        served=dict(Counter(judgment.served_by for judgment in judgments if not judgment.cached)),
        kept_domains=dict(domains.most_common(_DOMAINS)),
    )
