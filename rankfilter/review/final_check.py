"""Ending a screening with a random sample of the unread, and saying exactly what that shows."""

import random
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from rankfilter.decisions.snapshot import Snapshot, load
from rankfilter.domain.identity import matching
from rankfilter.domain.records import Label
from rankfilter.errors import RankfilterError
from rankfilter.stats import final_check
from rankfilter.store import Store
from rankfilter.store.final_checks import Attempt
from rankfilter.support.arrays import Indexes


@dataclass(frozen=True)
class NextAttempt:
    """A NextAttempt is the number of the next final check, the unread records, and the size of its sample."""

    attempt: int
    unread: int
    size: int


@dataclass(frozen=True)
class FinalCheck:
    """A FinalCheck is the result of one attempt.

    It is computed from the labels as they stand, so that a later correction cannot leave a false sentence.
    """

    attempt: Attempt
    waiting: Indexes  # the sample's unlabelled candidates, in its order
    records: int
    before: int  # keeps among those that were not drawn from
    keeps: int  # in the sample
    doubts: int  # unsure or disputed there: they count as missed, and not as found
    unaccounted: int  # unlabelled, and not drawn from

    @property
    def percent(self) -> int:
        """Return the lower bound on the percentage of all keeps that were found, rounded down."""
        attempt = self.attempt
        most = final_check.most_keeps(
            len(attempt.unread), attempt.size, self.keeps + self.doubts, attempt.number
        )
        return final_check.percent(self.before, self.keeps, most + self.unaccounted)

    @property
    def hangs_on_doubts(self) -> bool:
        """Return True if it falls short only for unsure or disputed records, which can still be settled."""
        return self.percent < final_check.TARGET <= replace(self, doubts=0).percent

    @property
    def passed(self) -> bool:
        return not len(self.waiting) and self.percent >= final_check.TARGET

    @property
    def sentence(self) -> str:
        attempt = self.attempt
        doubts = f" and {self.doubts:,} in doubt" if self.doubts else ""
        return (
            f"With {final_check.CONFIDENCE}% confidence, screening found at least {self.percent}% of the "
            f"relevant records among these {self.records:,}: after {self.before:,} had been found, a random "
            f"sample of {attempt.size:,} of the {len(attempt.unread):,} unread held {self.keeps:,} more"
            f"{doubts} (attempt {attempt.number}; hypergeometric bound, allowing for every attempt)."
        )


def plan(store: Store, snapshot: Snapshot) -> NextAttempt | None:
    """Return the next attempt, or None if there is nothing to check.

    Every record without a label is unread, even one that the filter dropped.
    """
    labels = _labels(snapshot)
    found, unread = int((labels == Label.KEEP.value).sum()), int((labels == Label.NONE.value).sum())
    if not (found and unread) or snapshot.run.status != "done":
        return None
    attempt = store.final_checks.next_number(snapshot.run.question.id)
    return NextAttempt(attempt, unread, final_check.sample_size(found, unread, attempt))


def start(store: Store, shown: Snapshot, attempt: int, author: str) -> None:
    """Draw and store the random sample of an attempt. Asking twice for the same attempt starts it once."""
    with store.transaction():
        snapshot = load(store, shown.run.id, shown)
        if (planned := plan(store, snapshot)) is None:
            raise RankfilterError("A final check needs a finished run, a keep, and some unread records.")
        if planned.attempt == attempt:
            labels = snapshot.standings.labels.tolist()
            unread = [
                c.id for c, label in zip(snapshot.findings.candidates, labels, strict=True) if not label
            ]
            random.SystemRandom().shuffle(unread)
            store.final_checks.add(snapshot.run.id, Attempt(attempt, unread, planned.size), author)


def checks(store: Store, snapshot: Snapshot) -> list[FinalCheck]:
    """Return the run's final checks, latest first."""
    return [_check(store, snapshot, attempt) for attempt in store.final_checks.of_run(snapshot.run.id)]


def best(store: Store, snapshot: Snapshot) -> FinalCheck | None:
    """Return the finished check with the highest bound, or None.

    Any finished check may be quoted, since the bound allows for every attempt.
    """
    finished = [check for check in checks(store, snapshot) if not len(check.waiting)]
    return max(finished, key=lambda check: check.percent, default=None)


def conclusion(store: Store, snapshot: Snapshot) -> str:
    """Return the sentence to quote on a screening that had a final check, or "" if none has ended."""
    if has_read_everything(snapshot) and checks(store, snapshot):
        return f"All {len(snapshot.findings.candidates):,} records were screened, so none is left unread."
    check = best(store, snapshot)
    return check.sentence if check else ""


def has_read_everything(snapshot: Snapshot) -> bool:
    return bool((snapshot.standings.labels != Label.NONE.value).all())


def _labels(snapshot: Snapshot) -> NDArray[np.int8]:
    """Return the labels. A keep on a blocked domain is not included, so it is not a record that was found."""
    labels = snapshot.standings.labels
    blocked = snapshot.findings.scores.facts.on(snapshot.run.reviewed_policy.rules.blocked_domains)
    return np.where(blocked & (labels == Label.KEEP.value), Label.DROP.value, labels).astype(np.int8)


def _check(store: Store, snapshot: Snapshot, attempt: Attempt) -> FinalCheck:
    """Count an attempt's labels. A sampled record that was regrouped since is found by its identity."""
    findings, labels = snapshot.findings, _labels(snapshot)
    places: dict[int, int | None] = dict(findings.places)
    if regrouped := [id_ for id_ in attempt.sample if id_ not in places]:
        old = [candidate.identity for _, candidate, _ in store.candidates.by_ids(regrouped)]
        places |= zip(regrouped, matching(old, [each.identity for each in findings.candidates]), strict=True)
    sampled = [index for id_ in attempt.sample if (index := places[id_]) is not None]
    sample = np.array(list(dict.fromkeys(sampled)), dtype=int)  # records that were joined since count once
    outside = np.ones(len(labels), dtype=bool)
    outside[[i for id_ in attempt.unread if (i := places.get(id_)) is not None]] = False
    drawn = labels[sample]
    return FinalCheck(
        attempt=attempt,
        waiting=sample[drawn == Label.NONE.value],
        records=len(labels),
        before=int((labels[outside] == Label.KEEP.value).sum()),
        keeps=int((drawn == Label.KEEP.value).sum()),
        doubts=int((drawn >= Label.UNSURE.value).sum()),
        unaccounted=int((labels[outside] == Label.NONE.value).sum()),
    )
