"""Whether a certificate still stands. That is derived from the label log, so it cannot go stale."""

import threading
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

import numpy as np
from cachetools import LRUCache, cached

from rankfilter.decisions.audit_state import AuditState, progress
from rankfilter.decisions.fingerprints import differing_part, fingerprint_of
from rankfilter.decisions.pool import Pool
from rankfilter.domain.identity import IdentityIndex
from rankfilter.domain.records import Candidate, Label
from rankfilter.store import Store
from rankfilter.store.audits import Audit, Issued

AMENDED = "Its rules were tightened after the audit's labels were seen, so it is only an estimate."
PARTIAL = "Its audit drew the rows that an import had added to a question, and not that question's results."
_LABELS_CHANGED = (
    "Labels that it rests on were undone, changed, or given for other criteria or another text; "
    "or its questions were linked."
)


@dataclass(frozen=True)
class Standing:
    """A certificate with its audit, and the reason if it has been withdrawn."""

    issued: Issued
    audit: Audit
    withdrawn: str  # why; empty while it stands


@cached(LRUCache(64), key=lambda key, _: key, lock=threading.Lock())
def _cached_standing(key: Hashable, work: Callable[[], Standing]) -> Standing:
    """Return the standing that is cached under the key, or else work it out."""
    return work()


def standing(store: Store, issued: Issued) -> Standing:
    """Return whether a certificate still stands. The answer is cached until the logs change."""
    store = store.on_disk
    log = store.lessons.event_uid(store.labels.last_id()), store.regroupings.current().last_id
    return _cached_standing((issued.number, log, store.lessons.moment()[2]), lambda: _check(store, issued))


def standing_for(store: Store, policy_number: int | None) -> list[Standing]:
    """Return the certificates that hold for new runs with this policy, latest first."""
    found = (standing(store, issued) for issued in store.audits.certificates_of(policy_number))
    return [each for each in found if not each.withdrawn and not updated_part(each)]


def updated_part(standing: Standing) -> str:
    """Return the part, such as "judge", that has been updated since the certificate; or an empty string."""
    return differing_part(standing.issued.fingerprint, fingerprint_of(standing.audit.policy))


def has_partial_lists(store: Store, state: AuditState) -> bool:
    """Return True if an audit of questions may have taken the rows that an import added for a whole list.

    Audits of format 2 could do that.
    """
    return state.audit.terms.by_question and any(
        run.origin == "import" and store.runs.has_a_list_before(run.question.id, state.audit.at)
        for run in state.pool.runs
    )


def resting_on(store: Store, question_id: int, candidates: Sequence[Candidate]) -> dict[int, int]:
    """Return, by a candidate's place, a standing certificate that a change to its label would withdraw."""
    found: dict[int, int] = {}
    if not candidates:
        return found
    for number in store.audits.certified_policies():
        index = IdentityIndex([candidate.identity for candidate in candidates])
        for issued in store.audits.certificates_of(number):
            if not standing(store, issued).withdrawn:
                for item in Pool.of_ids(store, issued.sample_ids).items:
                    if item.run.question.id == question_id:
                        found |= dict.fromkeys(index.matching(item.candidate.identity), issued.number)
    return found


def _check(store: Store, issued: Issued) -> Standing:
    """Work out a certificate's standing, by comparing its audit's labels now with those that it recorded."""
    audit, body = store.audits.get(issued.audit_id), issued.body
    order = store.audits.order(audit.pool_id)
    if not (audit.terms.by_question or body["amended"]):
        # The pool may be huge, and the sample is only its start.
        order = order[: len(body["sample"]) + 1]
    state = progress(store, audit, Pool.of_ids(store, order))
    passing = state.pool.passing_rules(store.policies.get(issued.policy_number))
    counted = [index for index in state.counted if passing[index]]
    doubtful = np.count_nonzero(state.blind.labels[counted] >= Label.UNSURE.value)
    reason = ""
    then = [item["keep"] for item in body["sample"]], body["labels"]["unsure_or_disputed"]
    same = body["amended"] or [state.pool.ids[index] for index in counted] == issued.sample_ids
    if not (state.cuts and same and (state.is_keep[counted].tolist(), doubtful) == then):
        reason = _LABELS_CHANGED
    elif has_partial_lists(store, state):
        reason = PARTIAL
    elif body["amended"] and body["method"] != "census":
        reason = AMENDED
    return Standing(issued, audit, reason)
