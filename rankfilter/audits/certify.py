"""From a finished audit to a policy, and the certificate that says what it promises."""

from dataclasses import asdict
from typing import Any

import numpy as np

from rankfilter.audits import forecast
from rankfilter.audits.audit import Missing, in_delivered_order, require_scores
from rankfilter.audits.setting import certified_policy
from rankfilter.decisions import calibration, causes, certificate_status
from rankfilter.decisions.audit_state import AuditState
from rankfilter.decisions.decide import decide, decide_many
from rankfilter.decisions.fingerprints import fingerprint_of
from rankfilter.decisions.pool import Pool
from rankfilter.decisions.scores import Scores
from rankfilter.domain.columns import criteria_in
from rankfilter.domain.policy import QUESTION_RULES, Policy
from rankfilter.domain.records import Label
from rankfilter.llm.endpoints import endpoint_of
from rankfilter.stats import measures, tolerance
from rankfilter.stats.measures import Confusion, Estimate
from rankfilter.store import Store
from rankfilter.store.audits import Issued
from rankfilter.support.arrays import Mask
from rankfilter.support.progress import Progress
from rankfilter.support.text import counted, percent
from rankfilter.workspace import Workspace

_TYPICAL = 500  # how many scores a certificate holds, for the Monitor to compare new runs with


def to_be_scored(state: AuditState) -> list[int]:
    """Return the indexes in the audit's pool that need a score for the certificate.

    Those are the sample or, for a promise about questions, all candidates of the sampled questions, to tell
    what share of them is dropped.
    """
    by_question = state.audit.terms.by_question
    return [index for places in state.questions for index in places] if by_question else state.counted


def certify(workspace: Workspace, state: AuditState, judging: Progress | None = None) -> Issued:
    """Return a finished audit's certificate, issuing one unless an earlier one still stands.

    Raise Missing if the audit cannot be certified. Given `judging`, the judge is first asked for the scores
    that it lacks.
    """
    audit, store = state.audit, workspace.store
    if state.missing:
        raise Missing(state.missing)
    if certificate_status.has_partial_lists(store, state):
        raise Missing(f"{certificate_status.PARTIAL} Start another audit.")
    scored = state.pool.at(to_be_scored(state))
    require_scores(workspace, scored, audit.policy, judging)
    served = _served_by(store, state.pool.at(state.counted), audit.policy)
    if audit.policy.judge.asks_an_llm:
        endpoint = endpoint_of(workspace).name
        if others := {at for _, at in served} - {"", endpoint}:
            raise Missing(
                f"Audit {audit.id} was scored at {min(others)}, and the judge is now at {endpoint}. "
                "Run its questions again, and start a new audit; its labels will count in that."
            )
    if audit.terms.promise == "enough":
        order = in_delivered_order(workspace, scored, audit.policy)
        if order != list(range(len(scored))):
            raise Missing(
                f"The judge's scores were replaced after audit {audit.id} began; start a new audit."
            )
    for issued in store.audits.certificates(audit.id):
        found = certificate_status.standing(store, issued)
        is_stale = issued.body["amended"] or found.withdrawn or certificate_status.updated_part(found)
        if not (is_stale or audit.policy.judge.is_imported):
            return issued
    policy, body = _computed(workspace, state, scored)
    body["served_by"] = [{"model": model, "endpoint": at} for model, at in sorted(served)]
    body["fingerprint"] = fingerprint_of(policy)._asdict()
    return store.audits.issue(audit.id, policy, body)


def _served_by(store: Store, sample: Pool, policy: Policy) -> set[tuple[str, str]]:
    """Return the models that scored a sample, each with its endpoint."""
    judgments = sample.judgments(store, policy.judge) if policy.judge.entry_point else []
    return {(j.served_by, j.endpoint) for j in judgments if j and j.score is not None}


def _computed(workspace: Workspace, state: AuditState, scored: Pool) -> tuple[Policy, dict[str, Any]]:
    """Return the certified policy, and the body of its certificate."""
    audit, store, terms = state.audit, workspace.store, state.audit.terms
    # The state's indexes are into the whole pool; these two are into `scored`.
    counted_in = [scored.places[state.pool.ids[index]] for index in state.counted]
    draws = [scored.places[state.pool.ids[index]] for index in state.draws]
    scores, is_keep = scored.scores(workspace, audit.policy), state.is_keep[state.counted]
    policy = audit.policy
    has_criteria = policy.judge.asks_an_llm and any(run.question.criteria for run in state.pool.runs)
    if has_criteria and not _all_checked(store, scored, policy):
        policy = policy.changed(drop_unmet=False)  # a verdict that came later would drop what counted as kept
    policy = certified_policy(
        policy, terms, scores, scored.questions, draws, state.cuts, has_criteria=has_criteria
    )
    kept = decide_many(scores, policy, scored.questions).keep
    pool = scored if terms.by_question else state.pool
    found = Confusion.of(is_keep, kept[counted_in])
    optional_rules = ("blocked_kinds", "trusted_domains", *QUESTION_RULES)
    unset_rules = {name for name in optional_rules if not getattr(policy.rules, name)}
    if terms.promise == "enough":
        cuts = {"rank": state.cuts}
    else:
        embedding_cuts, score_cuts = tolerance.split(state.cuts, policy.has_judge)
        cuts = {"embedding": embedding_cuts, "score": score_cuts}
    body = {
        "promise": terms.promise,
        "guarantee": _guarantee(state, policy, found),
        "method": "census" if state.census else "sample",
        "amended": False,
        "recall": terms.recall,
        "confidence": terms.confidence,
        "exact_recall": found.recall if state.census else None,
        "min_embedding": policy.min_embedding,
        "min_score": policy.min_score,
        "top_n": policy.top_n,
        "embedder": policy.embedder,
        "judge": policy.judge.model,
        **({"lesson": policy.learning.lesson} if policy.learns else {}),
        **({"drop_unmet": policy.drop_unmet} if has_criteria else {}),
        "rules": policy.rules.model_dump(mode="json", exclude=unset_rules),
        "questions": [store.questions.get(id_).text for id_ in sorted(pool.by_question)],
        "pool": {
            "candidates": len(pool),
            "questions": len(pool.by_question),
            "outside_rules": audit.outside_rules,
            "examples": audit.examples,
        },
        "labels": {
            "used": len(state.counted),
            "keeps": int(is_keep.sum()),
            "unsure_or_disputed": int((state.blind.labels[state.counted] >= Label.UNSURE.value).sum()),
            "reviewers": sorted({e.reviewer for index in state.counted for e in state.blind.events[index]}),
        },
        "cuts": cuts,
        "dropped": round(1 - float(kept.mean()), 4),
        "judgments_per_question": {
            "before": _judged(workspace, pool, audit.policy),
            "after": _judged(workspace, pool, policy),
        },
        "sample": [
            {"candidate": scored.ids[index], "keep": bool(keep)} | _scores_of(scores, index, policy)
            for keep, index in zip(is_keep, counted_in, strict=True)
        ],
    }
    if terms.by_question:
        return policy, body | _of_questions(store, state, scored, scores, policy, kept)
    return policy, body | {
        "precision": _share(found.kept_keeps, int(kept.sum()), exact=state.census),
        "precision_of_everything": _share(len(draws), len(scored), exact=state.census),
    }


def _all_checked(store: Store, pool: Pool, policy: Policy) -> bool:
    """Return True if the judge gave every candidate a verdict on each criterion of its question."""
    return all(
        judgment and criterion.key in judgment.cells
        for item, judgment in zip(pool.items, pool.judgments(store, policy.judge), strict=True)
        for criterion in criteria_in(item.run.question.criteria)
    )


def _of_questions(
    store: Store, state: AuditState, scored: Pool, scores: Scores, policy: Policy, kept: Mask
) -> dict[str, Any]:
    """Return the entries of a certificate that only a promise about new questions has."""
    places, terms = to_be_scored(state), state.audit.terms
    labelled, runs = state.blind.labels[places] != Label.NONE.value, scored.by_run()
    precision, of_all = forecast.precisions(
        policy, scores, scored.questions, labelled, state.is_keep[places], kept
    )
    small, large = np.percentile([len(candidates) for _, candidates in runs], (5, 95))
    ranks = scores.ranks(scored.questions, np.ones(len(scored), dtype=bool))
    typical = np.random.default_rng(0).permutation(len(scored))[:_TYPICAL].tolist()
    return {
        "at_least": terms.at_least,
        "draws": state.in_hand,
        "questions_without_a_keep": len(runs) - state.in_hand,
        "ranks": sorted(ranks[[scored.places[state.pool.ids[index]] for index in state.draws]].tolist()),
        "like": {
            "providers": [
                list(each) for each in sorted({tuple(calibration.providers(store, run)) for run, _ in runs})
            ],
            "candidates": [max(int(small / 2), 1), int(np.ceil(large * 1.5))],
            "criteria": sorted({bool(run.question.criteria) for run, _ in runs}),
        },
        "precision": _rounded(precision),
        "precision_of_everything": _rounded(of_all),
        "typical": [_scores_of(scores, index, policy) for index in typical],
    }


def _guarantee(state: AuditState, policy: Policy, found: Confusion) -> str:
    """Return the sentence that states what the certificate promises."""
    terms = state.audit.terms
    sure, share = f"With {percent(terms.confidence)} confidence", percent(terms.recall)
    pool = f"out of {counted(len(state.pool), 'candidate')} that pass your rules"
    if terms.promise == "enough":
        held = terms.at_least if terms.at_least > 1 else "one"
        top = "first source is one" if policy.top_n == 1 else f"top {policy.top_n:,} hold {held}"
        return (
            f"{sure}, for at least {share} of new questions like these that have {terms.wanted} worth "
            f"keeping, the {top}."
        )
    if terms.promise == "future":
        return (
            f"{sure}, averaged over new questions like these, this policy keeps at least {share} of what "
            "your reviewers would keep in each."
        )
    if state.census:
        return (
            f"Every candidate was labelled: this policy keeps {found.kept_keeps:,} of the "
            f"{len(state.draws):,} that your reviewers keep, {pool}."
        )
    return f"{sure}, this policy keeps at least {share} of what your reviewers would keep, {pool}."


def as_json(workspace: Workspace, certificate: Issued) -> dict[str, Any]:
    """Return a certificate as values for JSON, with whether it still stands."""
    found = certificate_status.standing(workspace.store, certificate)
    withdrawn, updated = found.withdrawn, certificate_status.updated_part(found)
    outdated = f"The {updated} has been updated since, so it holds only for runs from before that."
    return {
        "certified": not withdrawn,
        **({"outdated": outdated} if updated else {}),
        **({"withdrawn": withdrawn} if withdrawn else {}),
        "certificate": certificate.number,
        "audit": certificate.audit_id,
        "audits_started": len(workspace.store.audits.all()),
        "policy": certificate.policy_number,
        "issued_at": certificate.at.isoformat(timespec="seconds"),
        **certificate.body,
    }


def _scores_of(scores: Scores, index: int, policy: Policy) -> dict[str, float | None]:
    return {
        "embedding": scores.embedding.item(index),
        "score": scores.final.item(index) if policy.has_judge else None,
    }


def _judged(workspace: Workspace, pool: Pool, policy: Policy) -> float:
    """Return the mean number of candidates that the judge scores for a question under this policy."""
    if not policy.has_judge:
        return 0
    reaching = ~decide(pool.scores(workspace, policy), policy).by(causes.LOW_EMBEDDING)
    counts = np.bincount(np.unique(pool.questions, return_inverse=True)[1], reaching)
    return round(float(np.minimum(counts, policy.budget or np.inf).mean()), 1)


def _share(part: int, whole: int, *, exact: bool) -> dict[str, float]:
    """Return a share with its interval, which has no width if the share is `exact`."""
    if exact:
        share = part / whole
        return _rounded(Estimate(share, share, share))
    return _rounded(measures.share(part, whole))


def _rounded(estimate: Estimate) -> dict[str, float]:
    return {name: round(value, 4) for name, value in asdict(estimate).items()}
