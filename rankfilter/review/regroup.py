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
    """Split one hit off a group of duplicates. Return the ids of what stays and of the hit that leaves."""
    return _apply(
        workspace,
        run_id,
        [candidate_id],
        reviewer,
        lambda groups, blocked: corrections.split(groups[0], position, reviewer, blocked),
    )


def join(workspace: Workspace, run_id: int, one_id: int, other_id: int, reviewer: str) -> list[int]:
    """Join two candidates into one group of duplicates, and return its id in a list."""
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
    """Replace groups with those that `correct` makes of them, as one step of the history. Return the new ids.

    The new groups are scored at once, since another hit may lead them.
    """
    store = workspace.store
    policy = store.runs.get(run_id).policy
    with store.runs.held(run_id):
        groups = [store.candidates.group(id_) for id_ in ids]
        correction = correct(groups, policy.rules.blocked_domains)
        old = [group.candidate for group in groups]
        uid = uuid.uuid4().hex
        verb = "join" if len(old) > 1 else "split"
        what = f"{verb} {' and '.join(map(named, old))}"
        with store.transaction():
            regroupings = [replace(each, action=uid) for each in correction.regroupings]
            new = store.candidates.replace(run_id, old, correction.groups, regroupings)
            store.actions.add(Action(uid, run_id, "regroup", what, {"old": list(ids), "new": new}), reviewer)
        score_now(workspace, run_id, new)
    return new


def score_now(workspace: Workspace, run_id: int, ids: Sequence[int]) -> None:
    """Run the scoring stages on these candidates alone, which have just joined a stored run."""
    snapshot = load(workspace.store, run_id)
    embed(workspace.store, snapshot, silent, only=ids)
    judge(workspace, load(workspace.store, run_id, snapshot).under(), silent, only=ids)
    teach_run(workspace.store, snapshot, silent, only=ids)
    if snapshot.run.question.criteria:
        check(workspace.store, load(workspace.store, run_id, snapshot).under(), silent, only=ids)
