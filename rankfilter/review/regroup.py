"""Applying a reviewer's split or join to a stored run."""

import uuid
from collections.abc import Callable, Sequence
from dataclasses import replace

from rankfilter.decisions.snapshot import load
from rankfilter.domain.records import Group
from rankfilter.duplicates import corrections
from rankfilter.duplicates.corrections import Correction
from rankfilter.pipeline.check import check
from rankfilter.pipeline.embed import embed
from rankfilter.pipeline.judge import judge
from rankfilter.pipeline.teach import teach_run
from rankfilter.review.labelling import named
from rankfilter.store.actions import Action
from rankfilter.support.progress import silent
from rankfilter.workspace import Workspace


def split(workspace: Workspace, run_id: int, candidate_id: int, position: int, reviewer: str) -> list[int]:
    """Gives the ids of what stays and of the hit that leaves."""
    return _apply(
        workspace,
        run_id,
        [candidate_id],
        reviewer,
        lambda groups, blocked: corrections.split(groups[0], position, reviewer, blocked),
    )


def join(workspace: Workspace, run_id: int, one_id: int, other_id: int, reviewer: str) -> list[int]:
    return _apply(
        workspace,
        run_id,
        [one_id, other_id],
        reviewer,
        lambda groups, blocked: corrections.join(groups[0], groups[1], reviewer, blocked),
    )


def _apply(
    workspace: Workspace,
    run_id: int,
    ids: Sequence[int],
    reviewer: str,
    correct: Callable[[Sequence[Group], Sequence[str]], Correction],
) -> list[int]:
    """A hit that now leads a group of its own is scored at once."""
    store = workspace.store
    policy = store.runs.get(run_id).policy
    with store.runs.held(run_id):
        groups = [store.candidates.group(id_) for id_ in ids]
        correction = correct(groups, policy.rules.blocked_domains)
        old = [group.candidate for group in groups]
        uid, what = uuid.uuid4().hex, f"{'join' if len(old) > 1 else 'split'} {' and '.join(map(named, old))}"
        with store.transaction():
            regroupings = [replace(each, action=uid) for each in correction.regroupings]
            new = store.candidates.replace(run_id, old, correction.groups, regroupings)
            store.actions.add(Action(uid, run_id, "regroup", what, {"old": list(ids), "new": new}), reviewer)
        score_now(workspace, run_id, new)
    return new


def score_now(workspace: Workspace, run_id: int, ids: Sequence[int]) -> None:
    snapshot = load(workspace.store, run_id)
    embed(workspace.store, snapshot, silent, only=ids)
    judge(workspace, load(workspace.store, run_id, snapshot).under(), silent, only=ids)
    teach_run(workspace.store, snapshot, silent, only=ids)
    if snapshot.run.question.criteria:
        check(workspace.store, load(workspace.store, run_id, snapshot).under(), silent, only=ids)
