"""Starting an audit: what it may hold, and in which order."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime

import numpy as np

from rankfilter.decisions import evidence
from rankfilter.decisions.audit_state import AuditState, frozen_pool, progress
from rankfilter.decisions.certificate_status import PARTIAL, has_partial_lists, standing, updated_part
from rankfilter.decisions.choosing import shared_policy
from rankfilter.decisions.pool import Pool
from rankfilter.domain.identity import IdentityIndex, question_key
from rankfilter.domain.policy import JudgeChoice, Learning, Policy
from rankfilter.domain.promises import Promise, Terms
from rankfilter.domain.records import Run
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
    """Missing is raised when an audit or a certificate still lacks something. Its message says what."""


def usual_terms(
    promise: Promise = "pool", recall: float | None = None, confidence: float | None = None, at_least: int = 1
) -> Terms:
    """Return the terms of an audit of the usual size, by default for 90% recall with 95% confidence."""
    recall, confidence = recall or 0.9, confidence or 0.95
    cuts = tolerance.USUAL_CUTS if promise == "pool" else 1  # questions are scarcer than keeps
    return Terms(promise, recall, confidence, tolerance.keeps_needed(recall, confidence, cuts), at_least)


@dataclass(frozen=True, eq=False)
class Plan:
    """A Plan is what an audit would freeze, with counts of the candidates that it would leave out."""

    policy: Policy
    terms: Terms
    pool: Pool  # in its random order
    outside_rules: int
    tainted: int
    outdated: int  # scored under other criteria than their question has now

    @property
    def missing(self) -> str:
        """Return a sentence on why the audit cannot start, or "" if it can."""
        terms, questions = self.terms, len(self.pool.by_question)
        causes = f" {self.left_out}" if self.left_out else ""
        if terms.by_question and questions < terms.keeps:
            return (
                f"This promise needs {terms.keeps:,} questions that have {terms.wanted} worth keeping, and "
                f"{counted(questions, 'question')} can be audited; run {terms.keeps - questions:,} or more "
                f"new ones, as in a batch.{causes}"
            )
        if len(self.pool):
            return ""
        if self.left_out:
            return f"None of these candidates can be audited; run new questions, or get more results.{causes}"
        return "There is nothing to audit; run a question first."

    @property
    def left_out(self) -> str:
        """Return a sentence on which candidates cannot be audited and why, or "" if all can."""
        parts = {
            "that your rules drop": self.outside_rules,
            "where labels have taught the filter, or helped to choose its judge or rules": self.tainted,
            "from before their question's criteria changed, until it is run again": self.outdated,
        }
        found = [f"{counted(count, 'candidate')} {words}" for words, count in parts.items() if count]
        return f"Left out: {'; '.join(found)}." if found else ""


def plan(store: Store, everything: Pool, policy: Policy, terms: Terms) -> Plan:
    """Return what an audit would freeze.

    Imported labels teach, which leaves nothing of their file to audit. Then the filter is audited untaught.
    """
    planned = _plan(store, everything, policy, terms)
    if (
        planned.missing
        and policy.learns
        and all(run.origin == "import" or run.question.demo for run in everything.runs)
    ):
        untaught = _plan(store, everything, policy.changed(learning={"lesson": "none"}), terms)
        if not untaught.missing:
            return untaught
    return planned


def _plan(store: Store, everything: Pool, policy: Policy, terms: Terms) -> Plan:
    policy = _with_fixed_lesson(store, policy)
    pool = _whole_lists(store, everything) if terms.by_question else everything.without_the_demo()
    criteria = {id_: store.questions.get(id_).criteria for id_ in pool.by_question}
    current = np.array(
        [i.run.question.criteria == criteria[i.run.question.id] for i in pool.items], dtype=bool
    )
    passing = pool.passing_rules(policy)
    tainted = evidence.tainted(store, pool, policy) | _seen_in_other_audits(store, pool, policy)
    if terms.by_question:  # a question is audited whole or not at all
        for places in pool.by_question.values():
            question = pool.items[places[0]].run.question
            tainted[places] = tainted[places].any() or evidence.has_taught(store, policy, question)
    usable = _shuffled(store, pool.where(passing & current & ~tainted), terms)
    left_out = (~passing, passing & current & tainted, passing & ~current)
    return Plan(policy, terms, usable, *(int(mask.sum()) for mask in left_out))


def start(workspace: Workspace, planned: Plan, author: str, judging: Progress | None = None) -> Audit:
    """Freeze a plan as a stored audit, and return it. Raise Missing if the plan lacks something.

    Given `judging`, the judge is first asked for the scores that ranking needs.
    """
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
        endpoint_of(workspace).name if policy.judge.asks_an_llm else "",
        [(i.run.question.id, question_key(i.run.question.text), i.run.question.criteria) for i in pool.items],
        [(c.identity.keys, c.title, c.snippet, c.date) for c in (item.candidate for item in pool.items)],
        pool.ids if terms.by_question else [],  # its ranks and sizes are those of these very runs
    )
    left_out = planned.outside_rules, planned.tainted
    return store.audits.get(store.audits.start(name, pool.ids, policy, terms, left_out, author))


def require_scores(workspace: Workspace, pool: Pool, policy: Policy, judging: Progress | None) -> None:
    """Raise Missing unless the judge has scored the whole pool. Given `judging`, ask the judge first."""
    if judging:
        score_pool(workspace, pool, policy.judge, judging)
    if len(lacking := pool.unjudged(workspace.store, policy.judge)):
        failed = next((j.reason for j in lacking.judgments(workspace.store, policy.judge) if j), "")
        cure = "Import its scores for them, or choose other runs." if policy.judge.is_imported else failed
        raise Missing(f"The judge has no score for {counted(len(lacking), 'candidate')}. {cure}".strip())


def in_delivered_order(workspace: Workspace, pool: Pool, policy: Policy) -> list[int]:
    """Return the pool's indexes question by question, in the order of a run with no threshold."""
    scores = pool.scores(workspace, policy)
    turns = {run: turn for turn, run in enumerate(pool.run_places)}
    by_run = [turns[item.run.id] for item in pool.items]
    sort_keys = np.array([pool.ids, -scores.embedding, -scores.order, scores.last, by_run])  # the last leads
    return list(np.lexsort(sort_keys).tolist())


def fitting(
    workspace: Workspace,
    promise: Promise,
    share: tuple[float | None, float | None],
    at_least: int,
    judging: Progress,
    *,
    new: bool,
    judge: JudgeChoice | None = None,
) -> AuditState:
    """Return the latest audit that can certify its questions' policy on these terms.

    If none is under way, one of all runs is started. An imported `judge` stands in for the policy's.
    """
    store, author = workspace.store, workspace.settings().reviewer_name
    recall, confidence = share
    runs = store.runs.all()
    has_real_runs = any(not run.question.demo for run in runs)
    earlier_audits = () if new else store.audits.all()
    tightened = None
    for audit in earlier_audits:
        terms = audit.terms
        if (terms.promise, terms.at_least) != (promise, at_least):
            continue
        if recall not in (None, terms.recall) or confidence not in (None, terms.confidence):
            continue
        pool = frozen_pool(store, audit)
        policy = _judged_by(policy_for(store, pool, terms), judge)
        if not _has_same_models(audit, policy) or (has_real_runs and pool.runs[0].question.demo):
            continue
        found = progress(store, audit, pool)
        is_under_way = found.blind.events and (found.cuts or found.due)
        if not is_under_way or outdated(store, found):
            continue
        if audit.policy.rules.as_tight_as(policy.rules):
            audit = renew(workspace, audit, author, judging)
            return progress(store, audit, frozen_pool(store, audit))
        if policy.rules.as_tight_as(audit.policy.rules) and not found.census:  # a census holds for any part
            tightened = tightened or audit
    if tightened:
        raise Missing(f"{TIGHTENED.format(tightened.id)} Start it with --new.")
    everything, terms = Pool.of_runs(store, runs), usual_terms(promise, recall, confidence, at_least)
    if judge:
        everything = everything.scored_by(store, judge)
    planned = plan(store, everything, _judged_by(policy_for(store, everything, terms), judge), terms)
    audit = start(workspace, planned, author, judging)
    return progress(store, audit, frozen_pool(store, audit))


def _judged_by(policy: Policy, judge: JudgeChoice | None) -> Policy:
    return policy.with_judge(judge) if judge else policy


def policy_for(store: Store, pool: Pool, terms: Terms) -> Policy:
    """Return the policy that an audit of this pool is about. New questions will get the active one."""
    if terms.by_question:
        return store.policies.active()[1]
    return shared_policy(store, pool.without_the_demo().runs)


def renew(workspace: Workspace, audit: Audit, author: str, judging: Progress) -> Audit:
    """Return the audit that certifies today's judge and rules with this one's blind labels.

    That is the same audit, unless looser rules let more candidates in, or its cards were dealt in the order
    of scores that have changed.
    """
    store, frozen = workspace.store, frozen_pool(workspace.store, audit)
    rules = policy_for(store, frozen, audit.terms).rules
    is_looser = rules != audit.policy.rules and audit.policy.rules.as_tight_as(rules)
    latest = [standing(store, issued) for issued in store.audits.certificates(audit.id)[:1]]
    is_reordered = audit.terms.promise == "enough" and any(map(updated_part, latest))
    if not (is_looser or is_reordered):
        return audit
    policy = audit.policy.changed(rules=rules.model_dump()) if is_looser else audit.policy
    planned = plan(store, Pool.of_runs(store, frozen.runs), policy, audit.terms)
    if not audit.terms.by_question:
        planned = replace(planned, pool=_in_the_order_of(frozen, planned.pool))
    return start(workspace, planned, author, judging)


def _in_the_order_of(earlier: Pool, pool: Pool) -> Pool:
    """Keep the random places of the new candidates, and fill the others in the earlier random order."""
    known = iter(id_ for id_ in earlier.ids if id_ in pool.places)
    return pool.at(pool.places[next(known) if id_ in earlier.places else id_] for id_ in pool.ids)


def outdated(store: Store, state: AuditState) -> str:
    """Return a sentence on why no more labels can count in this audit, or "" if they can."""
    if has_partial_lists(store, state):
        return f"{PARTIAL} Start another audit."
    for run, _ in state.pool.by_run():
        if store.questions.get(run.question.id).criteria != run.question.criteria:
            return (
                f"The criteria of “{run.question.text}” have changed, and labels count only under the "
                "criteria that they were given for. Run that question again, and start another audit."
            )
    return ""


def serves(audit: Audit, policy: Policy) -> bool:
    """Return True if the audit's certificate would be for this policy's rules, models and lesson."""
    return _has_same_models(audit, policy) and audit.policy.rules == policy.rules


def _has_same_models(audit: Audit, policy: Policy) -> bool:
    old = audit.policy
    same_lesson = policy.learning.lesson in ("latest", old.learning.lesson)
    return same_lesson and (old.embedder, old.judge) == (policy.embedder, policy.judge)


def _with_fixed_lesson(store: Store, policy: Policy) -> Policy:
    """Return the policy pinned to its current lesson, or to none, so that later labels change no score.

    The audit is then the evidence for dropping, so the taught score itself is compared with the threshold.
    """
    if lesson := store.lessons.of(policy):
        return policy.changed(learning={"lesson": lesson.number, "drops": "by score"})
    return policy.changed(learning=Learning(lesson="none").model_dump())


def _whole_lists(store: Store, pool: Pool) -> Pool:
    """Return one whole list of results for each real question: linked wordings and repeats are one draw.

    An import adds only the rows that its question lacked, so it is a list only where nothing else is.
    """
    chosen = []
    for question, places in pool.by_question.items():
        finished = {
            run.id: run for run in (pool.items[place].run for place in places) if run.status == "done"
        }
        lists = [run for run in finished.values() if _is_a_list(run)]
        if finished and not lists:
            stored = (run for run in store.runs.of_questions([question]) if run.status == "done")
            lists = [run for run in stored if _is_a_list(run)]
        if lists:
            chosen.append(max(lists, key=lambda run: run.id))
        elif finished:
            chosen.append(max(finished.values(), key=lambda run: (run.candidate_count, run.id)))
    whole = Pool.of_runs(store, (run for run in chosen if not run.question.demo))
    usable = np.array([not item.candidate.by_hand for item in whole.items], dtype=bool)
    keeps = whole.labelled(store.labels.since).keep
    for places in whole.run_places.values():
        if whole.items[places[0]].run.origin == "import" and keeps[places].all():
            usable[places] = False  # these are known references, which no search would give alone
    return whole.where(usable)


def _is_a_list(run: Run) -> bool:
    """Return True if the run holds what one search for the question itself gave."""
    return run.origin != "import" and not run.searches.given and not run.searches.later


def _shuffled(store: Store, pool: Pool, terms: Terms) -> Pool:
    """Return the pool in the audit's random order. For a promise about questions, only the first are kept.

    The order comes from the workspace's random id, so nobody can draw again, and labels carry over from one
    audit to the next.
    """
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
    """Return a mask of the candidates in earlier audits' samples that may have helped to choose this policy.

    People write rules and rubrics from the cards that they labelled, and choose models from a certificate. A
    census does not count, since its recall is exact. Nor does a sample choose looser rules, since it shows
    nothing that the rules dropped.
    """

    def setup(each: Policy) -> tuple[object, ...]:
        rules = policy.rules if each.rules.as_tight_as(policy.rules) else each.rules
        return rules, each.judge.rubric, each.judge.kinds, each.judge, each.embedder

    audits, seen = store.audits.all(), np.zeros(len(pool), dtype=bool)
    chosen_at = min(
        (audit.at for audit in audits if setup(audit.policy) == setup(policy)), default=datetime.now(UTC)
    )
    for audit in audits:
        shown = [issued for issued in store.audits.certificates(audit.id) if issued.at < chosen_at]
        # Cards can shape only the first three: the rules, rubric and kinds. A certificate shapes models too.
        compared = None if shown else 3
        if audit.at >= chosen_at or setup(audit.policy)[:compared] == setup(policy)[:compared]:
            continue
        state = progress(store, audit, frozen_pool(store, audit), chosen_at)
        ids = {
            state.pool.ids[index]
            for index, events in state.blind.events.items()
            if not state.census and any(event.origin == "audit" for event in events)
        }
        ids.update(*(issued.sample_ids for issued in shown if issued.body["method"] != "census"))
        sample = state.pool.at(state.pool.places[id_] for id_ in ids)
        for question, own in sample.by_question.items():
            places = pool.by_question.get(question, [])
            index = IdentityIndex([pool.items[place].candidate.identity for place in places])
            identities = (sample.items[each].candidate.identity for each in own)
            matches = [places[i] for identity in identities for i in index.matching(identity)]
            seen[matches] = True
    return seen
