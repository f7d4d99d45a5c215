"""From a finished audit to thresholds, and the certificate that says what they promise."""

from dataclasses import asdict
from typing import Any

import numpy as np

from rankfilter.audits.audit import AuditState, Missing, serves
from rankfilter.decisions import causes
from rankfilter.decisions.decide import decide
from rankfilter.decisions.pool import Pool
from rankfilter.decisions.scores import Scores
from rankfilter.domain.policy import Policy, Rules
from rankfilter.domain.records import Label
from rankfilter.pipeline.judge import score_pool
from rankfilter.stats import measures, tolerance
from rankfilter.stats.measures import Confusion, Estimate
from rankfilter.stats.transfer import recall_on_new_questions
from rankfilter.store.audits import Audit, Issued
from rankfilter.support.arrays import Mask
from rankfilter.support.progress import Progress
from rankfilter.support.text import counted, percent
from rankfilter.workspace import Workspace


def rules_for(audit: Audit, policy: Policy) -> Rules:
    """The audit's own, or the policy's if those are tighter, which amends the certificate."""
    return policy.rules if serves(audit, policy) else audit.policy.rules


def audited(progress: AuditState, policy: Policy) -> Mask:
    """The labelled sample, within the rules."""
    counts = np.arange(len(progress.pool)) < progress.sample.size
    return counts & progress.pool.passing_rules(
        Policy(rules=rules_for(progress.audit, policy), judge=progress.audit.policy.judge)
    )


def with_thresholds(policy: Policy, scores: Scores, is_keep: Mask, cuts: int) -> Policy:
    """A budget, a top N, or reading pages, would drop sources that the audit did not account for."""
    found = tolerance.thresholds(scores.embedding[is_keep], scores.final[is_keep], cuts, policy.has_judge)
    return policy.changed(**asdict(found), max_judged=0, top_n=0, reading={"max_pages": 0})


def certify(
    workspace: Workspace, progress: AuditState, active: Policy, judging: Progress | None = None
) -> Issued:
    """Given `judging`, the judge is first asked for the scores that the sample lacks."""
    audit, store, rules = progress.audit, workspace.store, rules_for(progress.audit, active)
    if progress.missing:
        raise Missing(progress.missing)
    before, counted_in = audit.policy.changed(rules=rules.model_dump()), audited(progress, active)
    pool, sample = progress.pool.where(progress.pool.passing_rules(before)), progress.pool.where(counted_in)
    is_keep, census = progress.is_keep[counted_in], progress.sample.census
    keeps = int(is_keep.sum())
    cuts = (
        tolerance.sample(is_keep, len(is_keep), keeps + 1, audit.recall, audit.confidence).cuts
        if census
        else tolerance.cuts(keeps, audit.recall, audit.confidence)
    )
    if not cuts:
        needed = tolerance.keeps_needed(audit.recall, audit.confidence) - keeps
        raise Missing(
            f"The tighter rules leave the audit {counted(needed, 'keep')} short; start a new audit."
        )
    if judging:
        score_pool(workspace, sample, before.judge, judging)
    if lacking := sample.unjudged(store, before.judge).items:
        failed = next((j.reason for j in Pool(lacking).judgments(store, before.judge) if j), "")
        raise Missing(
            f"The judge has no score for {counted(len(lacking), 'audited candidate')}. {failed}".strip()
        )

    scores = sample.scores(workspace, before)
    policy = with_thresholds(before, scores, is_keep, cuts)
    found = Confusion.of(is_keep, decide(scores, policy).keep)
    exact = Estimate(found.precision, found.precision, found.precision)
    transfer = recall_on_new_questions(
        sample.questions[is_keep], scores.embedding[is_keep], scores.final[is_keep], cuts, policy.has_judge
    )
    outside = audit.outside_rules + len(progress.pool) - len(pool)
    promise = (
        (
            f"Every candidate was labelled: this policy keeps {found.kept_keeps:,} of the {keeps:,} "
            "that your reviewers keep"
        )
        if census
        else (
            f"With {percent(audit.confidence)} confidence, this policy keeps at least "
            f"{percent(audit.recall)} of what your reviewers would keep"
        )
    )
    body = {
        "guarantee": (
            f"{promise}, out of {counted(len(pool), 'candidate')} that pass your rules; {outside:,} did not, "
            "and were not audited."
        ),
        "method": "census" if census else "sample",
        "amended": rules != audit.policy.rules,
        "recall": audit.recall,
        "confidence": audit.confidence,
        "exact_recall": found.recall if census else None,
        "min_embedding": policy.min_embedding,
        "min_score": policy.min_score,
        "embedder": policy.embedder,
        "judge": policy.judge.model,
        **({"lesson": policy.learning.lesson} if policy.learns else {}),
        "rules": rules.model_dump(
            mode="json",
            exclude={name for name in ("blocked_kinds", "trusted_domains") if not getattr(rules, name)},
        ),
        "questions": [store.questions.get(id_).text for id_ in sorted(set(pool.questions.tolist()))],
        "pool": {
            "candidates": len(pool),
            "questions": len(set(pool.questions.tolist())),
            "outside_rules": outside,
            "examples": audit.examples,
        },
        "labels": {
            "used": len(sample),
            "keeps": keeps,
            "unsure_or_disputed": int((progress.blind.labels[counted_in] >= Label.UNSURE.value).sum()),
            "reviewers": sorted(
                {
                    e.reviewer
                    for index in counted_in.nonzero()[0].tolist()
                    for e in progress.blind.events[index]
                }
            ),
        },
        "cuts": dict(zip(("embedding", "score"), tolerance.split(cuts, policy.has_judge), strict=True)),
        "precision": _rounded(
            exact if census else measures.share(found.kept_keeps, found.kept_keeps + found.let_in)
        ),
        "judgments_per_question": {
            "before": _judged(workspace, pool, before),
            "after": _judged(workspace, pool, policy),
        },
        "recall_on_new_questions": transfer and _rounded(transfer),
        "sample": [
            {
                "keep": bool(keep),
                "embedding": float(embedding),
                "score": float(final) if policy.has_judge else None,
            }
            for keep, embedding, final in zip(is_keep, scores.embedding, scores.final, strict=True)
        ],
    }
    return store.audits.issue(audit.id, policy, body)


def as_json(workspace: Workspace, certificate: Issued) -> dict[str, Any]:
    return {
        "certified": True,
        "certificate": certificate.number,
        "audit": certificate.audit_id,
        "audits_started": len(workspace.store.audits.all()),
        "policy": certificate.policy_number,
        "issued_at": certificate.at.isoformat(timespec="seconds"),
        **certificate.body,
    }


def _judged(workspace: Workspace, pool: Pool, policy: Policy) -> float:
    """The mean for a question."""
    if not policy.has_judge:
        return 0
    reaching = ~decide(pool.scores(workspace, policy), policy).by(causes.LOW_EMBEDDING)
    counts = np.bincount(np.unique(pool.questions, return_inverse=True)[1], reaching)
    return round(float(np.minimum(counts, policy.max_judged or np.inf).mean()), 1)


def _rounded(estimate: Estimate) -> dict[str, float]:
    return {name: round(value, 4) for name, value in asdict(estimate).items()}
