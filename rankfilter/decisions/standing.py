"""Whether a certificate still stands. That is derived from the label log, so it cannot go stale."""

from dataclasses import dataclass

import numpy as np

from rankfilter.decisions.audit_state import progress
from rankfilter.decisions.pool import Pool
from rankfilter.domain.records import Label
from rankfilter.store import Store
from rankfilter.store.audits import Audit, Issued
from rankfilter.support.memo import Memo

AMENDED = "Its rules were tightened after the audit's labels were seen, so it is only an estimate."
_LABELS_CHANGED = (
    "Labels that it rests on were undone, changed, or given for other criteria or another text; "
    "or its questions were linked."
)


@dataclass(frozen=True)
class Standing:
    issued: Issued
    audit: Audit
    withdrawn: str  # why; empty while it stands
    served: frozenset[tuple[str, str]]  # the models that scored its sample, each with any known endpoint


_known: Memo[Standing] = Memo(64)


def standing(store: Store, issued: Issued) -> Standing:
    store = store.lasting
    log = store.lessons.event_uid(store.labels.last_id()), store.regroupings.current().last_id
    return _known.get((issued.number, log, store.lessons.moment()[2]), lambda: _check(store, issued))


def standing_for(store: Store, policy_number: int | None) -> list[Standing]:
    """Those of a policy that stand, latest first."""
    found = (standing(store, issued) for issued in store.audits.certificates_of(policy_number))
    return [each for each in found if not each.withdrawn]


def served(store: Store, sample: Pool, audit: Audit) -> frozenset[tuple[str, str]]:
    judge = audit.policy.judge
    judgments = sample.judgments(store, judge) if judge.entry_point else []
    return frozenset((j.served_by, j.endpoint) for j in judgments if j and j.score is not None)


def sample_ids(store: Store, issued: Issued) -> list[int]:
    """The first release's certificates name none, but their sample is the start of the pool."""
    if "candidate" in (sample := issued.body["sample"])[0]:
        return [item["candidate"] for item in sample]
    return store.audits.order(store.audits.get(issued.audit_id).pool_id)[: len(sample)]


def _check(store: Store, issued: Issued) -> Standing:
    audit, body = store.audits.get(issued.audit_id), issued.body
    order = store.audits.order(audit.pool_id)
    if not (
        audit.terms.by_question or body["amended"]
    ):  # its sample is the start, of a pool that may be huge
        order = order[: len(body["sample"]) + 1]
    state = progress(store, audit, Pool.of_ids(store, order))
    passing = state.pool.passing_rules(store.policies.get(issued.policy_number))
    counted = [index for index in state.counted if passing[index]]
    doubtful = np.count_nonzero(state.blind.labels[counted] >= Label.UNSURE.value)
    sample, reason = body["sample"], ""
    then = [item["keep"] for item in sample], body["labels"]["unsure_or_disputed"]
    same = body["amended"] or [state.pool.ids[index] for index in counted] == sample_ids(store, issued)
    if not (state.cuts and same and (state.is_keep[counted].tolist(), doubtful) == then):
        reason = _LABELS_CHANGED
    elif body["amended"] and body["method"] != "census":
        reason = AMENDED
    stated = frozenset((each["model"], each["endpoint"]) for each in body.get("served_by", ()))
    return Standing(issued, audit, reason, stated or served(store, state.pool.at(counted), audit))
