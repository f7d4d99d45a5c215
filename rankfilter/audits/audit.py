"""Starting an audit, and how far it has come."""

from dataclasses import dataclass

import numpy as np

from rankfilter.decisions.pool import Labelled, Pool
from rankfilter.domain.policy import Learning, Policy, Rules
from rankfilter.domain.records import Label
from rankfilter.errors import RankfilterError
from rankfilter.stats import tolerance
from rankfilter.stats.tolerance import Sample
from rankfilter.store import Store
from rankfilter.store.audits import Audit
from rankfilter.support.arrays import Mask
from rankfilter.support.text import counted, digest


class Missing(RankfilterError):
    """What a certificate still lacks."""


def with_fixed_lesson(store: Store, policy: Policy) -> Policy:
    """The audit is then the evidence, so the taught score itself meets the threshold."""
    if lesson := store.lessons.of(policy):
        return policy.changed(learning={"lesson": lesson.number, "drops": "by score"})
    return policy.changed(learning=Learning().model_dump())


def auditable(store: Store, pool: Pool, policy: Policy) -> tuple[Pool, int, int]:
    """With how many were left out for the rules, and as the judge's or the lesson's examples."""
    passing = pool.passing_rules(policy)
    examples = pool.examples_of(store, [policy.judge]) | pool.taught(store, policy)
    return pool.where(passing & ~examples), int((~passing).sum()), int((passing & examples).sum())


def start(
    store: Store, pool: Pool, policy: Policy, recall: float, confidence: float, keeps: int, author: str
) -> Audit:
    policy = with_fixed_lesson(store, policy)
    frozen, outside_rules, examples = auditable(store, pool, policy)
    if examples and not len(frozen):
        raise Missing(
            "Every candidate's label has taught the filter, so none is left to audit; run more questions."
        )
    if not len(frozen):
        raise Missing("No candidate passes the rules, so there is nothing to audit; run a question first.")
    named = sorted(
        (i.run.question.id, i.candidate.identity.keys, i.run.question.criteria, i.candidate.id)
        for i in frozen.items
    )
    name = digest([entry[:3] for entry in named])
    # The workspace's random id is the seed: a pool has one order, and nobody can draw again.
    order = np.random.default_rng(int(digest(store.uid, name), 16)).permutation([entry[3] for entry in named])
    id_ = store.audits.start(
        name, order.tolist(), policy, (recall, confidence, keeps), (outside_rules, examples), author
    )
    return next(audit for audit in store.audits.all() if audit.id == id_)


def start_usual(
    store: Store,
    pool: Pool,
    policy: Policy,
    author: str,
    recall: float | None = None,
    confidence: float | None = None,
) -> Audit:
    recall, confidence = recall or 0.9, confidence or 0.95
    keeps = tolerance.keeps_needed(recall, confidence, tolerance.USUAL_CUTS)
    return start(store, pool, policy, recall, confidence, keeps, author)


def frozen_pool(store: Store, audit: Audit) -> Pool:
    """In the order in which it is labelled."""
    return Pool.of_ids(store, store.audits.order(audit.pool_id))


@dataclass(frozen=True)
class AuditState:
    audit: Audit
    pool: Pool
    blind: Labelled
    is_keep: Mask  # unsure and disputed labels count as keeps
    sample: Sample

    @property
    def finished(self) -> bool:
        return bool(self.sample.cuts) or self.sample.size == len(self.pool)

    @property
    def due(self) -> list[int]:
        """The unlabelled items that can still count, in order."""
        keeps = np.flatnonzero(self.is_keep)
        end = keeps[self.audit.keeps - 1] if len(keeps) >= self.audit.keeps else len(self.pool)
        return np.flatnonzero(self.blind.labels[:end] == Label.NONE.value).tolist()

    @property
    def missing(self) -> str:
        sample, left = self.sample, len(self.pool) - self.sample.size
        if self.finished:
            return "" if sample.cuts else "Every candidate was dropped, so there is no recall to certify."
        needed = self.audit.keeps - sample.keeps
        guess = (
            f"about {min(round(needed * sample.size / sample.keeps), left):,}"
            if sample.keeps >= 5
            else f"at most {left:,}"
        )
        return (
            f"Audit {self.audit.id} needs {counted(needed, 'more keep')}, "
            f"which will take {guess} more labels."
        )


def progress(store: Store, audit: Audit, pool: Pool) -> AuditState:
    blind = pool.labelled(store.labels.blind)
    unlabelled = blind.labels == Label.NONE.value
    is_keep = ~unlabelled & (blind.labels != Label.DROP.value)
    unbroken = int(np.argmax(unlabelled)) if unlabelled.any() else len(pool)
    sample = tolerance.sample(is_keep[:unbroken], len(pool), audit.keeps, audit.recall, audit.confidence)
    return AuditState(audit, pool, blind, is_keep, sample)


def fitting(
    store: Store, policy: Policy, recall: float | None, confidence: float | None, author: str, *, new: bool
) -> AuditState:
    """The latest audit that can certify the policy on these terms. If none has begun, one of all runs."""
    for audit in () if new else store.audits.all():
        if (
            serves(audit, policy)
            and recall in (None, audit.recall)
            and confidence in (None, audit.confidence)
        ):
            found = progress(store, audit, frozen_pool(store, audit))
            if found.sample.size:
                return found
    audit = start_usual(store, Pool.of_runs(store, store.runs.all()), policy, author, recall, confidence)
    return progress(store, audit, frozen_pool(store, audit))


def serves(audit: Audit, policy: Policy) -> bool:
    """Whether it can certify this policy: the same models and lesson, and the same rules or tighter ones."""
    old = audit.policy
    return (
        (old.embedder, old.judge) == (policy.embedder, policy.judge)
        and policy.learning.lesson in ("latest", old.learning.lesson)
        and _as_tight(policy.rules, old.rules)
    )


def _as_tight(new: Rules, old: Rules) -> bool:
    return (
        set(new.blocked_domains) >= set(old.blocked_domains)
        and set(new.blocked_kinds) >= set(old.blocked_kinds)
        and new.trusted_domains == old.trusted_domains
        and new.min_snippet_chars >= old.min_snippet_chars
        and (new.max_age_days or np.inf) <= (old.max_age_days or np.inf)
    )
