"""Domains that reviewers keep dropping."""

from collections import Counter

from rankfilter.decisions.pool import Pool
from rankfilter.store import Store


def dropped_domains(store: Store) -> list[tuple[str, int, int]]:
    """Those not yet blocked, with their drops and keeps. A DOI's domain says nothing."""
    pool = Pool.of_ids(store, store.label_search.candidates("", None, None, -1))
    pool = pool.where(~pool.facts.on(("doi.org", *store.policies.active()[1].rules.blocked_domains)))
    labelled = pool.labelled(store.labels.since)
    keeps, drops = (
        Counter(item.candidate.domain for item in pool.where(side).items)
        for side in (labelled.keep, labelled.settled & ~labelled.keep)
    )
    return [
        (name, n, keeps[name]) for name, n in drops.most_common() if name and n >= max(5, 9 * keeps[name])
    ][:30]
