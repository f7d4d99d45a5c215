"""How well a policy's decisions agree with people's labels."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rankfilter.decisions.decide import decide_many
from rankfilter.decisions.pool import Labelled, Pool
from rankfilter.decisions.scores import Scores
from rankfilter.domain.policy import JudgeChoice, Policy
from rankfilter.stats import measures
from rankfilter.stats.measures import Confusion, Estimate, Ranking
from rankfilter.support.arrays import Indexes, Mask
from rankfilter.workspace import Workspace


def for_judge(policy: Policy, judge: JudgeChoice) -> Policy:
    """Return the policy under which a judge is compared with others: it is asked about everything.

    The policy's threshold is kept for a judge of the same kind as its own. For any other judge, or if the
    policy has no threshold, the default is used.
    """
    min_score = policy.min_score if judge.entry_point == policy.judge.entry_point else 0
    return policy.with_judge(judge).changed(min_score=min_score or Policy().min_score, max_judged=0, top_n=0)


@dataclass(frozen=True, eq=False)
class Lists:
    """This holds labelled candidates among their questions' other results, with which they share a top N."""

    pool: Pool  # the labelled ones
    labelled: Labelled
    scores: Scores  # of all the results, labelled or not
    questions: NDArray[np.int64]
    places: Indexes  # where the labelled ones are in `scores`

    @classmethod
    def of(cls, workspace: Workspace, pool: Pool, policy: Policy, *, whole: bool = False) -> "Lists":
        """Return the lists for a pool of labelled candidates.

        The other results are included only with `whole`, or if the policy has a top N or a budget. The labels
        are withheld from the scores, so no lesson applies.
        """
        store = workspace.store
        everything = pool
        if whole or policy.top_n or policy.budget:
            others = Pool.of_runs(store, pool.runs).items
            everything = Pool(
                [*pool.items, *(item for item in others if item.candidate.id not in pool.places)]
            )
        scores = everything.scores(workspace, policy.changed(learning={"lesson": "none"}))
        return cls(
            pool, pool.labelled(store.labels.since), scores, everything.questions, np.arange(len(pool))
        )

    def kept(self, policy: Policy) -> Mask:
        """Return which of the labelled candidates the policy keeps."""
        return decide_many(self.scores, policy, self.questions).keep[self.places]

    def under(self, policy: Policy) -> "Agreement":
        """Return how the policy's decisions agree with the labels."""
        return Agreement(
            self.pool, self.labelled, self.kept(policy), self.scores.under(policy).at(self.places.tolist())
        )


@dataclass(frozen=True, eq=False)
class Agreement:
    """This sets what a policy kept beside what the labels wanted kept."""

    pool: Pool
    labelled: Labelled
    kept: Mask
    scores: Scores

    @property
    def wanted(self) -> Mask:
        return self.labelled.keep

    @property
    def right(self) -> Mask:
        return np.asarray(self.kept == self.wanted)

    @property
    def confusion(self) -> Confusion:
        return Confusion.of(self.wanted, self.kept)

    @property
    def kappa(self) -> float:
        return measures.kappa(self.wanted, self.kept) if len(self.pool) else np.nan

    @property
    def groups(self) -> NDArray[np.int64]:
        """Return the groups that intervals resample: questions, or candidates if questions are too few."""
        if len(self.pool.by_question) >= measures.MIN_QUESTIONS:
            return self.pool.questions
        return np.arange(len(self.pool))

    def disagreements(self, *, keeps: bool) -> list[int]:
        """Return the indexes of the keeps that the policy loses, or else of the drops that it lets in.

        The sharpest disagreement comes first.
        """
        order = np.argsort(np.nan_to_num(self.scores.order) * (1 if keeps else -1), kind="stable")
        return list(order[(~self.right & (self.wanted == keeps))[order]].tolist())

    def estimates(self) -> dict[str, Estimate]:
        """Return kappa, recall, precision and AUC, each with its 95% interval, or NaN if it has none."""
        wanted, kept = self.wanted, self.kept
        ranking = Ranking(wanted, np.nan_to_num(self.scores.order))
        values = np.array(
            [
                (
                    measures.kappa(wanted, kept, weights),
                    measures.ratio(weights[wanted & kept].sum(), weights[wanted].sum()),
                    measures.ratio(weights[wanted & kept].sum(), weights[kept].sum()),
                    ranking.auc(weights),
                )
                for weights in (np.ones(len(wanted)), *measures.resamples(self.groups))
            ]
        )
        names = ("kappa", "recall", "precision", "auc")
        found = {
            name: measures.estimate(each[0], each[1:]) for name, each in zip(names, values.T, strict=True)
        }
        # Resamples of a few labels vary too little: nine keeps of nine would give "100% to 100%".
        kept_keeps = self.confusion.kept_keeps
        for name, whole in (("recall", wanted.sum()), ("precision", kept.sum())):
            if whole:
                found[name] = found[name].widened_to(measures.share(kept_keeps, int(whole)))
        for name, each in found.items():
            if np.isclose(each.low, each.high):
                found[name] = Estimate(each.value, np.nan, np.nan)
        return found


def comparable(workspace: Workspace, pool: Pool, *policies: Policy) -> Pool:
    """Return the candidates on which these policies can be compared.

    They pass the first policy's rules, every judge has scored them, and no judge has them as examples.
    """
    store = workspace.store
    judges = [policy.judge for policy in policies]
    usable = pool.passing_rules(policies[0]) & ~pool.examples_of(store, judges)
    for judge in judges:
        usable &= ~np.isin(pool.ids, pool.unjudged(store, judge).ids)
    return pool.where(usable)


def agreement(workspace: Workspace, pool: Pool, policy: Policy) -> Agreement:
    """Return how the policy's decisions on the pool agree with its labels."""
    return Lists.of(workspace, pool, policy).under(policy)
