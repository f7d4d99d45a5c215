"""How far an audit has come: which of its labels count, and which are due."""

from dataclasses import dataclass
from datetime import datetime

import numpy as np

from rankfilter.decisions import evidence
from rankfilter.decisions.pool import Labelled, Pool
from rankfilter.domain.records import Label
from rankfilter.stats import tolerance
from rankfilter.store import Store
from rankfilter.store.audits import Audit
from rankfilter.support.arrays import Indexes, Mask
from rankfilter.support.text import counted, digest


@dataclass(frozen=True)
class AuditState:
    """An audit with its blind labels so far. The lists hold places in `pool`."""

    audit: Audit
    pool: Pool  # in its frozen order
    blind: Labelled
    is_keep: Mask  # doubt goes the safe way: it is a keep, except for `enough`
    counted: list[int]  # the start of the order, as far as it is labelled without a gap
    draws: list[int]  # the keeps among them that set the policy
    due: list[int]  # the unlabelled items that can still count
    cuts: int  # 0 until there are enough draws
    census: bool = False
    in_hand: int = 0  # the draws so far, with those that wait for an earlier question

    @property
    def finished(self) -> bool:
        return not self.due

    @property
    def questions(self) -> list[list[int]]:
        """Return the candidates of each question that counts, whether they are labelled or not."""
        runs = dict.fromkeys(self.pool.items[index].run.id for index in self.counted)
        return [self.pool.run_places[run] for run in runs]

    @property
    def missing(self) -> str:
        """Return, in words, what the audit lacks for a certificate, or "" if it lacks nothing."""
        terms = self.audit.terms
        if self.cuts:
            return ""
        if self.finished and terms.by_question:
            return (
                f"Only {self.in_hand:,} of its questions have {terms.wanted} worth keeping, and the "
                "promise needs "
                f"{terms.keeps:,}. Run more questions and start another audit; these labels will count in it."
            )
        if self.finished:
            return "Every candidate was dropped, so there is no recall to certify."
        needed = max(terms.keeps - self.in_hand, 0)
        if not terms.by_question and len(self.due) <= needed:  # the pool runs out, or has only gaps
            return f"Audit {self.audit.id} needs at most {counted(len(self.due), 'more label')}."
        lacks = counted(needed, f"more {terms.draw}") if needed else "its last labels"
        if terms.by_question:
            # No rate can be trusted here, since the questions that finish first are the easy ones.
            open_runs = {self.pool.items[index].run.id for index in self.due}
            most = sum(int((self.blind.labels[self.pool.run_places[run]] == 0).sum()) for run in open_runs)
            lacks += (
                f". Its open questions take {len(self.due):,} to {most:,} more labels, and any that "
                f"turns out not to have {terms.wanted} worth keeping is replaced by a further one"
            )
        elif self.in_hand >= 5:
            lacks += f", which will take about {counted(max(self._likely_labels(needed), 1), 'more label')}"
        return f"Audit {self.audit.id} needs {lacks}."

    def _likely_labels(self, draws: int) -> int:
        """Return how many more labels this many further draws will take, at the rate so far."""
        end = round((self.in_hand + draws) * len(self.counted) / self.in_hand)
        return sum(place < end for place in self.due)


def frozen_pool(store: Store, audit: Audit) -> Pool:
    """Return an audit's candidates in the order that was fixed when it started."""
    return Pool.of_ids(store, store.audits.order(audit.pool_id))


def progress(store: Store, audit: Audit, pool: Pool, until: datetime | None = None) -> AuditState:
    """Return how far an audit has come, by all its blind labels or by those given before `until`."""
    blind = evidence.blind(store, pool, until)
    labelled = blind.labels != Label.NONE.value
    is_keep = blind.keep if audit.terms.promise == "enough" else labelled & (blind.labels != Label.DROP.value)
    if audit.terms.by_question:
        return _of_questions(audit, pool, blind, labelled, is_keep)
    return _of_pool(audit, pool, blind, labelled, is_keep)


def _of_pool(audit: Audit, pool: Pool, blind: Labelled, labelled: Mask, is_keep: Mask) -> AuditState:
    """Return the state of an audit that draws single candidates."""
    terms = audit.terms
    keeps = np.flatnonzero(is_keep)
    unbroken = len(pool) if labelled.all() else int(np.argmin(labelled))
    sample = tolerance.sample(is_keep[:unbroken], len(pool), terms.keeps, terms.recall, terms.confidence)
    end = keeps[terms.keeps - 1] if len(keeps) >= terms.keeps else len(pool)
    counted = list(range(sample.size))
    draws = keeps[: sample.keeps].tolist()
    due = np.flatnonzero(~labelled[:end]).tolist()
    return AuditState(
        audit, pool, blind, is_keep, counted, draws, due, sample.cuts, sample.census, len(draws)
    )


def _of_questions(audit: Audit, pool: Pool, blind: Labelled, labelled: Mask, is_keep: Mask) -> AuditState:
    """Return the state of an audit that draws whole questions.

    Questions count in their frozen order, since the first to finish would be the easy ones.
    """
    terms = audit.terms
    seen = set()
    in_hand = drawn = 0
    counted: list[int] = []
    draws: list[int] = []
    due: list[int] = []
    for places in pool.run_places.values():
        if in_hand + len(due) == terms.keeps:
            break
        if (question := pool.questions[places[0]]) in seen:  # it has since been linked to an earlier one
            continue
        seen.add(question)
        asked, found = tolerance.up_to_keep(_orders(audit, pool, places), is_keep, terms.at_least)
        if waiting := [place for place in asked if not labelled[place]]:
            due.append(waiting[0])
            continue
        if found:
            in_hand += 1
        if not due:
            counted += asked
            draws += found
            if found:
                drawn += 1
    cuts = tolerance.cuts(terms.keeps, terms.recall, terms.confidence) if drawn == terms.keeps else 0
    due.sort(key=lambda place: digest(pool.ids[place]))  # mixed, so that a card's turn tells no rank
    return AuditState(audit, pool, blind, is_keep, counted, draws, due, cuts, in_hand=in_hand)


def _orders(audit: Audit, pool: Pool, places: list[int]) -> list[Indexes]:
    """Return the orders in which one question's candidates are labelled."""
    if audit.terms.promise == "enough":
        return [np.array(places)]
    copies = np.array([pool.items[place].candidate.hit_count for place in places])
    # The frozen order is the seed, and this generator's numbers never change with NumPy's version.
    seed = int(digest([pool.ids[place] for place in places])[:8], 16)
    return tolerance.with_copies(np.array(places), copies, np.random.RandomState(seed).random_sample)
