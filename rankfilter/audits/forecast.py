"""What an audit will likely cost and gain, and what a certified policy is worth."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from rankfilter.audits.audit import Plan
from rankfilter.audits.setting import can_draw, trial
from rankfilter.decisions import evidence
from rankfilter.decisions.decide import decide_many
from rankfilter.decisions.scores import Scores
from rankfilter.domain.policy import Policy
from rankfilter.domain.promises import Terms
from rankfilter.domain.records import Label
from rankfilter.stats import keep_model, measures
from rankfilter.stats.measures import Estimate
from rankfilter.support.arrays import Mask
from rankfilter.workspace import Workspace

SMALL_GAIN = 0.15  # of the candidates, dropped
_TRIALS, _MOST = 80, 6_000
_MOST_QUESTIONS = 120  # each may need its own lesson fitted


@dataclass(frozen=True)
class Forecast:
    """Each has its median, and the range of four in five trials."""

    labels: Estimate
    dropped: Estimate
    reused: int = 0  # blind labels that are there already


def forecast(workspace: Workspace, planned: Plan) -> Forecast | None:
    """It looks at no blind label, since the terms are chosen on what it says."""
    pool, policy = planned.pool, planned.policy
    questions = np.random.default_rng(0).permutation(list(pool.by_question))[:_MOST_QUESTIONS]
    places = np.flatnonzero(np.isin(pool.questions, questions))[:_MOST]
    some = pool.at(places.tolist())
    scores = some.scores(workspace, policy)
    guessed = np.where(np.isnan(scores.judge), np.round(10 * np.clip(scores.embedding, 0, 1)), scores.judge)
    scores = replace(scores, judge=guessed) if policy.has_judge else scores
    blind = evidence.blind(workspace.store, pool).labels != Label.NONE.value
    known = some.labelled(workspace.store.labels.since)
    labelled = known.settled & ~blind[places]
    found = likely(policy, planned.terms, scores, some.questions, labelled, known.keep, len(pool))
    return found and replace(found, reused=int(blind.sum()))


def likely(
    policy: Policy,
    terms: Terms,
    scores: Scores,
    questions: NDArray[np.int64],
    labelled: Mask,
    is_keep: Mask,
    whole: int = 0,
) -> Forecast | None:
    """`whole` is the size of the pool, where these are a sample of it."""
    rng, results = np.random.default_rng(0), []
    for chance in keep_model.chances(scores.order, questions, labelled, is_keep, _slope(policy), _TRIALS):
        if can_draw(terms, questions, made_up := rng.random(len(chance)) < chance):
            asked, certified = trial(policy, terms, scores, questions, made_up, rng)
            dropped = 1 - decide_many(scores, certified, questions).keep.mean()
            # A sample may run out of keeps before the pool would.
            stretch = 1 if terms.by_question else max(terms.keeps / made_up.sum(), 1)
            results.append((min(round(len(asked) * stretch), whole or len(chance)), dropped))
    if not results:
        return None
    labels, drops = (Estimate(*row) for row in np.percentile(results, (50, 10, 90), axis=0).T.tolist())
    return Forecast(labels, drops)


def precisions(
    policy: Policy, scores: Scores, questions: NDArray[np.int64], labelled: Mask, is_keep: Mask, kept: Mask
) -> tuple[Estimate, Estimate]:
    """Of what is kept, and of everything, where only some of each question's candidates are labelled."""
    chances = keep_model.chances(scores.order, questions, labelled, is_keep, _slope(policy), 200)
    draws = np.array([(chance[kept].mean(), chance.mean()) for chance in chances])
    return measures.estimate(draws[:, 0].mean(), draws[:, 0]), measures.estimate(
        draws[:, 1].mean(), draws[:, 1]
    )


def _slope(policy: Policy) -> float:
    """These give an AUC of about 0.8 and 0.7."""
    return 1.5 if policy.judge.is_llm or policy.judge.is_imported else 0.9


def what_would_help(promise: str, *, has_llm: bool) -> str:
    cures = [
        *["an LLM as the judge"] * (not has_llm),
        *["a rubric or criteria that say what you want"] * has_llm,
        "a lower share" if promise == "enough" else "more effort, or a lower share",
        *["labelling 100 candidates in the Queue first, to teach the filter"] * (promise == "pool"),
        *["the promise of a short context, if you do not need every good source"] * (promise != "enough"),
    ]
    return f"What would help: {'; '.join(cures)}."
