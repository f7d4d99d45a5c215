"""Starting an audit: what it may hold, and in which order."""

from dataclasses import dataclass
from datetime import UTC, datetime

import numpy as np

from rankfilter.decisions import evidence
from rankfilter.decisions.audit_state import AuditState, frozen_pool, progress
from rankfilter.decisions.pool import Pool
from rankfilter.decisions.standing import sample_ids
from rankfilter.domain.identity import IdentityIndex, question_key
from rankfilter.domain.policy import Learning, Policy
from rankfilter.domain.promises import Promise, Terms
from rankfilter.errors import RankfilterError
from rankfilter.llm.endpoints import endpoint_of
from rankfilter.pipeline.judge import score_pool
from rankfilter.stats import tolerance
from rankfilter.store import Store
from rankfilter.store.audits import Audit
from rankfilter.support.arrays import Mask
from rankfilter.support.progress import Progress
from rankfilter.support.text import counted, digest
from rankfilter.workspace import Workspace

_SPARE = 4  # questions frozen for each that is needed, since some have no keep
TIGHTENED = (
    "The rules were tightened after audit {} began, so its figures are only an estimate for them. "
    "A fresh audit, of other candidates, can certify them."
)


class Missing(RankfilterError):
    """What a certificate still lacks."""


def usual_terms(
    promise: Promise = "pool", recall: float | None = None, confidence: float | None = None, at_least: int = 1
) -> Terms:
    recall, confidence = recall or 0.9, confidence or 0.95
    cuts = tolerance.USUAL_CUTS if promise == "pool" else 1  # questions are scarcer than keeps
    return Terms(promise, recall, confidence, tolerance.keeps_needed(recall, confidence, cuts), at_least)


@dataclass(frozen=True, eq=False)
class Plan:
    """What an audit would freeze."""

    policy: Policy
    terms: Terms
    pool: Pool  # in its random order
    outside_rules: int
    tainted: int
    outdated: int  # scored under other criteria than their question has now

    @property
    def missing(self) -> str:
        terms, questions = self.terms, len(self.pool.by_question)
        causes = f" {self.left_out}" * bool(self.left_out)
        if terms.by_question and questions < terms.keeps:
            return (
                f"This promise needs {terms.keeps:,} questions that have {terms.wanted} worth keeping, and "
                f"{counted(questions, 'question')} can be audited; run {terms.keeps - questions:,} or more "
                f"new ones, as in a batch.{causes}"
            )
        return "" if len(self.pool) else f"There is nothing to audit; run a question first.{causes}"

    @property
    def left_out(self) -> str:
        parts = {
            "that your rules drop": self.outside_rules,
            "where labels have taught the filter, or helped to choose its judge or rules": self.tainted,
            "from before their question's criteria changed, until it is run again": self.outdated,
        }
        found = [f"{counted(count, 'candidate')} {words}" for words, count in parts.items() if count]
        return f"Left out: {'; '.join(found)}." * bool(found)


def plan(store: Store, everything: Pool, policy: Policy, terms: Terms) -> Plan:
    policy = _with_fixed_lesson(store, policy)
    pool = _latest_runs(everything) if terms.by_question else everything
    criteria = {id_: store.questions.get(id_).criteria for id_ in pool.by_question}
    current = np.array(
        [i.run.question.criteria == criteria[i.run.question.id] for i in pool.items], dtype=bool
    )
    passing = pool.passing_rules(policy)
    tainted = evidence.tainted(store, pool, policy) | _seen_in_other_audits(store, pool, policy)
    for places in pool.by_question.values() if terms.by_question else ():
        wording = pool.items[places[0]].run.question.text
        tainted[places] = tainted[places].any() or evidence.has_taught(store, policy, wording)
    usable = _shuffled(store, pool.where(passing & current & ~tainted), terms)
    left_out = (~passing, passing & current & tainted, passing & ~current)
    return Plan(policy, terms, usable, *(int(mask.sum()) for mask in left_out))


def start(workspace: Workspace, planned: Plan, author: str, judging: Progress | None = None) -> Audit:
    """Given `judging`, the judge is first asked for the scores that ranking needs."""
    store, pool, policy, terms = workspace.store, planned.pool, planned.policy, planned.terms
    if planned.missing:
        raise Missing(planned.missing)
    if terms.promise == "enough" or policy.judge.is_imported:
        require_scores(workspace, pool, policy, judging)
    if terms.promise == "enough":
        pool = pool.at(in_delivered_order(workspace, pool, policy))
    name = digest(
        terms.promise,
        terms.at_least,
        endpoint_of(workspace).name if policy.judge.is_llm else "",
        [(i.run.question.id, question_key(i.run.question.text), i.run.question.criteria) for i in pool.items],
        [(c.identity.keys, c.title, c.snippet, c.date) for c in (item.candidate for item in pool.items)],
        pool.ids if terms.by_question else [],  # its ranks and sizes are those of these very runs
    )
    left_out = planned.outside_rules, planned.tainted
    return store.audits.get(store.audits.start(name, pool.ids, policy, terms, left_out, author))


def require_scores(workspace: Workspace, pool: Pool, policy: Policy, judging: Progress | None) -> None:
    if judging:
        score_pool(workspace, pool, policy.judge, judging)
    if len(lacking := pool.unjudged(workspace.store, policy.judge)):
        failed = next((j.reason for j in lacking.judgments(workspace.store, policy.judge) if j), "")
        cure = "Import its scores for them, or choose other runs." if policy.judge.is_imported else failed
        raise Missing(f"The judge has no score for {counted(len(lacking), 'candidate')}. {cure}".strip())


def in_delivered_order(workspace: Workspace, pool: Pool, policy: Policy) -> list[int]:
    """Question by question, as a run with no threshold would give them."""
    scores = pool.scores(workspace, policy)
    turns = {run: turn for turn, run in enumerate(pool.run_places)}
    by_run = [turns[item.run.id] for item in pool.items]
    return list(np.lexsort(np.array([pool.ids, -scores.embedding, -scores.order, by_run])).tolist())


def fitting(
    workspace: Workspace,
    policy: Policy,
    promise: Promise,
    share: tuple[float | None, float | None],
    at_least: int,
    judging: Progress,
    *,
    new: bool,
) -> AuditState:
    """The latest audit that can certify the policy on these terms. If none is under way, one of all runs."""
    store, (recall, confidence) = workspace.store, share
    audits = [
        audit
        for audit in (() if new else store.audits.all())
        if (audit.terms.promise, audit.terms.at_least) == (promise, at_least)
        and recall in (None, audit.terms.recall)
        and confidence in (None, audit.terms.confidence)
        and _has_same_models(audit, policy)
    ]
    own = [audit for audit in audits if audit.policy.rules == policy.rules]
    for audit in own or [audit for audit in audits if policy.rules.as_tight_as(audit.policy.rules)]:
        found = progress(store, audit, frozen_pool(store, audit))
        is_alive = found.blind.events and (found.cuts or found.due) and not outdated(store, found)
        if is_alive and (own or not found.census):  # a census holds for any part of its pool
            if not own:
                raise Missing(f"{TIGHTENED.format(audit.id)} Start it with --new.")
            return found
    planned = plan(
        store,
        Pool.of_runs(store, store.runs.all()),
        policy,
        usual_terms(promise, recall, confidence, at_least),
    )
    audit = start(workspace, planned, workspace.settings().reviewer_name, judging)
    return progress(store, audit, frozen_pool(store, audit))


def outdated(store: Store, state: AuditState) -> str:
    """Why no more labels can count in it; empty if they can."""
    for run, _ in state.pool.by_run():
        if store.questions.get(run.question.id).criteria != run.question.criteria:
            return (
                f"The criteria of “{run.question.text}” have changed, and labels count only under the "
                "criteria that they were given for. Run that question again, and start another audit."
            )
    return ""


def serves(audit: Audit, policy: Policy) -> bool:
    """Whether its certificate would be for this policy's rules, models and lesson."""
    return _has_same_models(audit, policy) and audit.policy.rules == policy.rules


def _has_same_models(audit: Audit, policy: Policy) -> bool:
    old = audit.policy
    same_lesson = policy.learning.lesson in ("latest", old.learning.lesson)
    return same_lesson and (old.embedder, old.judge) == (policy.embedder, policy.judge)


def _with_fixed_lesson(store: Store, policy: Policy) -> Policy:
    """The audit is then the evidence, so the taught score itself meets the threshold."""
    if lesson := store.lessons.of(policy):
        return policy.changed(learning={"lesson": lesson.number, "drops": "by score"})
    return policy.changed(learning=Learning().model_dump())


def _latest_runs(pool: Pool) -> Pool:
    """One finished run of each question, as it came: linked wordings and repeats are one draw."""
    runs = {pool.items[places[0]].run.id for places in pool.by_question.values()}
    return Pool(
        [i for i in pool.items if i.run.id in runs and i.run.status == "done" and not i.candidate.by_hand]
    )


def _shuffled(store: Store, pool: Pool, terms: Terms) -> Pool:
    """The workspace's random id fixes each one's turn, so nobody can draw again, and labels carry over."""
    turns = {id_: digest(store.uid, "question", id_) if terms.by_question else "" for id_ in pool.by_question}
    last = sorted(turns.values())[: _SPARE * terms.keeps][-1] if turns else ""
    return Pool(
        sorted(
            (item for item in pool.items if turns[item.run.question.id] <= last),
            key=lambda item: (
                turns[item.run.question.id],
                digest(store.uid, item.run.question.id, item.candidate.identity.keys),
            ),
        )
    )


def _seen_in_other_audits(store: Store, pool: Pool, policy: Policy) -> Mask:
    """Samples that may have chosen this policy: people write rules and rubrics from the cards that they
    labelled, and choose models from a certificate. A census chose nothing: its recall is exact."""

    def setup(each: Policy) -> tuple[object, ...]:
        return each.rules, each.judge.rubric, each.judge.kinds, each.judge, each.embedder

    audits, seen = store.audits.all(), np.zeros(len(pool), dtype=bool)
    chosen_at = min(
        (audit.at for audit in audits if setup(audit.policy) == setup(policy)), default=datetime.now(UTC)
    )
    for audit in audits:
        shown = [issued for issued in store.audits.certificates(audit.id) if issued.at < chosen_at]
        compared = None if shown else 3
        if audit.at >= chosen_at or setup(audit.policy)[:compared] == setup(policy)[:compared]:
            continue
        state = progress(store, audit, frozen_pool(store, audit), chosen_at)
        ids = {
            state.pool.ids[index]
            for index, events in state.blind.events.items()
            if not state.census and any(event.origin == "audit" for event in events)
        }
        ids.update(*(sample_ids(store, issued) for issued in shown if issued.body["method"] != "census"))
        sample = state.pool.at(map(state.pool.places.__getitem__, ids))
        for question, own in sample.by_question.items():
            places = pool.by_question.get(question, [])
            index = IdentityIndex([pool.items[place].candidate.identity for place in places])
            seen[
                [places[i] for each in own for i in index.matching(sample.items[each].candidate.identity)]
            ] = True
    return seen
