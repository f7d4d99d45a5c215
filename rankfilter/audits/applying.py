"""Putting a certificate to use, as far as its promise reaches."""

from collections.abc import Sequence

from rankfilter.decisions.audit_state import frozen_pool
from rankfilter.decisions.choosing import BLOCKED, next_policy
from rankfilter.decisions.fingerprints import differing_part, fingerprint_of
from rankfilter.decisions.snapshot import load
from rankfilter.domain.policy import Policy
from rankfilter.domain.records import Run, Teaching
from rankfilter.errors import RankfilterError
from rankfilter.learning.teaching import teach
from rankfilter.pipeline.again import origin_of_a_repeat, stored_sources
from rankfilter.pipeline.run import begin, judge_the_rest, reopen, run_pipeline
from rankfilter.review.policies import activate, require_admin
from rankfilter.store import Store
from rankfilter.store.audits import Issued
from rankfilter.support.progress import Progress
from rankfilter.support.text import counted
from rankfilter.workspace import Workspace
from rankfilter.workspace.sign_in import Person


def apply(workspace: Workspace, issued: Issued, by: Person, progress: Progress) -> str:
    """Apply a certificate, and return a sentence that says what changed.

    A promise about new questions makes its policy the active one. A promise about the audited results gives
    its policy to their questions alone, and filters those results by it at once.
    """
    require_admin(by)
    store = workspace.store
    audit, policy = store.audits.get(issued.audit_id), store.policies.get(issued.policy_number)
    if audit.terms.by_question:
        activate(store, policy, by)
        return f"Policy {issued.policy_number} is now active. {about_learning(policy, for_all=True)}"
    if policy.judge.is_imported:
        raise RankfilterError("This policy's scores came from a file, so it cannot judge new runs.")

    runs = frozen_pool(store, audit).runs
    if is_applied(store, issued, runs):
        return f"Policy {issued.policy_number} filters the audited results already."
    questions = {run.question.id for run in runs}
    with store.transaction():
        for question in questions:
            blocked = store.policies.of_question(question).get(BLOCKED, ())
            store.policies.set_for_question(question, policy.blocking(*blocked).flat(), by.name)
    new_runs = []
    for run in sorted(runs, key=lambda run: run.id):
        if _has_its_scores(run, policy):
            _filter_in_place(workspace, run, progress)
        else:
            new_runs.append(_score_again(workspace, run, progress))
    message = f"Policy {issued.policy_number} now filters {counted(len(questions), 'audited question')}."
    if new_runs:
        message += f" Results that lacked its scores are now in run {', '.join(map(str, new_runs))}."
    return f"{message} {about_learning(policy, for_all=False)}"


def about_learning(policy: Policy, *, for_all: bool) -> str:
    """Return a sentence on what a certified policy does to learning, which would change its scores."""
    where = "in any question that follows the shared policy" if for_all else "in the audited questions"
    if policy.learns:
        return f"Under it, labels given after lesson {policy.learning.lesson} teach nothing {where}."
    return f"Under it, labels still decide their own source, but teach nothing {where}."


def is_applied(store: Store, issued: Issued, audited_runs: Sequence[Run]) -> bool:
    """Return True if the certificate's policy is in force wherever `apply` would put it."""
    policy = store.policies.get(issued.policy_number)
    if store.audits.get(issued.audit_id).terms.by_question:
        return store.policies.active()[1] == policy
    for audited in audited_runs:
        in_force = next_policy(store, audited)
        if in_force != policy.blocking(*in_force.rules.blocked_domains):
            return False
        runs = [run for run in store.runs.of_questions([audited.question.id]) if run.id >= audited.id]
        if _has_its_scores(audited, policy):  # so no later run stands in for it
            runs = runs[-1:]
        if not any(_is_filtered_by(run, in_force) for run in runs):
            return False
    return True


def _is_filtered_by(run: Run, policy: Policy) -> bool:
    return run.status == "done" and run.reviewed_policy == policy and _has_its_scores(run, policy)


def _has_its_scores(run: Run, policy: Policy) -> bool:
    """Return True if the run's stored scores are those that the policy's embedder and judge would give."""
    if policy.on_scores_of(run.policy) != policy:
        return False
    return not differing_part(run.fingerprint, fingerprint_of(policy))


def _filter_in_place(workspace: Workspace, run: Run, progress: Progress) -> None:
    """Filter a stored run by its question's policy, and judge whatever that leaves unjudged.

    The certificate's own lesson is applied first, since the thresholds were set on scores that it adjusted.
    """
    store, policy = workspace.store, next_policy(workspace.store, run)
    with store.runs.held(run.id):
        candidates, lesson = store.candidates.of_run(run.id), store.lessons.of(policy)
        teachings = [Teaching()] * len(candidates)
        if lesson:
            closeness = store.candidates.closeness(run.id)
            teachings = teach(store, lesson, policy, run.question, candidates, closeness, progress).teachings
        with store.transaction():
            if run.lesson or any(map(any, teachings)):
                by_id = {candidate.id: each for candidate, each in zip(candidates, teachings, strict=True)}
                store.candidates.save_teachings(run.id, lesson.number if lesson else None, by_id)
            store.runs.set_reviewed_policy(run.id, policy)
    if run.status != "done" or load(store, run.id).under().unaided.unjudged.any():
        judge_the_rest(reopen(workspace, run.id, progress), policy)


def _score_again(workspace: Workspace, run: Run, progress: Progress) -> int:
    """Repeat a run on its stored hits under its question's policy, and return the new run's id."""
    sources = stored_sources(workspace.store, run)
    job = begin(
        workspace, run.question.text, sources, None, origin_of_a_repeat(run), progress, run.question.criteria
    )
    run_pipeline(job, sources)
    return job.run_id
