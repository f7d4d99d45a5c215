"""What a run's context may say of itself: certified, estimated or none."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from rankfilter.decisions.fingerprints import differing_part
from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain.policy import Policy
from rankfilter.domain.promises import Promise
from rankfilter.domain.records import Run
from rankfilter.store import Store
from rankfilter.store.audits import Issued

if TYPE_CHECKING:
    from rankfilter.decisions.certificate_status import Standing

OWN_HITS = "your own hits"


@dataclass(frozen=True)
class Calibration:
    """Whether a certificate holds for a run, and if not, why."""

    word: Literal["certified", "estimated", "none"]
    certificate: Issued | None = None
    promise: Promise | None = None
    caveat: str = ""  # why the policy's certificate does not hold here
    is_surprising: bool = False  # so surprising that the caveat is given as a warning
    can_be_renewed: bool = False  # certifying again, with the same labels, would make it hold


def policy_number(store: Store, outcome: Outcome) -> int | None:
    """Return the number of the policy that the outcome is under, or None if that was never stored."""
    run = outcome.run
    return run.policy_number if outcome.policy == run.policy else store.policies.number_of(outcome.policy)


def calibration(store: Store, outcome: Outcome) -> Calibration:
    """Return the best that any certificate of the outcome's policy can say of it."""
    if not (numbers := store.audits.certified_policies()):
        return Calibration("none")
    # This is imported late, since loading SciPy takes longer than a small run.
    from rankfilter.decisions.certificate_status import AMENDED, standing

    policy = outcome.policy
    alike = [number for number in numbers if _is_alike(policy, store.policies.get(number))]
    found = [standing(store, each) for number in alike for each in store.audits.certificates_of(number)]
    usable = [each for each in found if each.withdrawn in ("", AMENDED)]
    if found and not usable:
        caveat = f"Certificate {found[0].issued.number} is withdrawn. {found[0].withdrawn}"
        return Calibration("none", caveat=caveat, is_surprising=True)
    if not usable:
        return Calibration("none")
    if flaw := _flaw(outcome):
        return Calibration("none", caveat=f"Its policy's certificate does not hold for a run {flaw}.")
    verdicts = [_under(store, outcome, each) for each in usable]
    return min(verdicts, key=lambda verdict: (not verdict.promise, verdict.can_be_renewed))


def providers(store: Store, run: Run) -> list[str]:
    """Return the sorted names of the sources that answered in a run.

    Files and a caller's hits count as one source, since their names say nothing.
    """
    names = (report.name for report in store.runs.source_reports(run.id).values() if not report.failed)
    return sorted(
        {OWN_HITS if run.origin == "import" or name == "hits" or "." in name else name for name in names}
    )


def _is_alike(policy: Policy, certified: Policy) -> bool:
    """Return True if the two are equal, or the rules of one are only tighter than the other's."""
    if policy != certified.model_copy(update={"rules": policy.rules}):
        return False
    return policy.rules.as_tight_as(certified.rules) or certified.rules.as_tight_as(policy.rules)


def _flaw(outcome: Outcome) -> str:
    """Return why no certificate can hold for this run, as words that follow "a run", or else ""."""
    promised = outcome.order[outcome.uncut.keep[outcome.order]][: outcome.policy.top_n or None]
    flaws = {
        "that is shown together with others": outcome.whole,
        "of several rounds": outcome.run.searches.later,
        "that is not complete": outcome.run.status != "done",
        "with unjudged candidates": outcome.unaided.unjudged.any(),
        "that read pages": outcome.findings.readings,
        "whose top sources were chosen with hints on criteria": outcome.policy.top_n
        and outcome.findings.hints,
        "that was cut shorter than it allows for": not outcome.given[promised].all(),
    }
    return next((flaw for flaw, applies in flaws.items() if applies), "")


def _under(store: Store, outcome: Outcome, standing: "Standing") -> Calibration:
    """Return what one certificate says of an outcome: that it is certified, or only estimated."""
    issued, terms = standing.issued, standing.audit.terms
    lead = f"Certificate {issued.number} is only an estimate here:"
    if change := _change_since(store, outcome, standing):
        if outcome.run.started_at < issued.at:
            # The run is the older one, so a new certificate would not help.
            return Calibration("estimated", issued, caveat=f"{lead} {change}.")
        caveat = f"{lead} {change}. Certify again, which reuses its labels."
        return Calibration("estimated", issued, caveat=caveat, is_surprising=True, can_be_renewed=True)
    if other := _other_model(outcome, standing):
        return Calibration("estimated", issued, caveat=f"{lead} {other}.", is_surprising=True)
    if standing.withdrawn or store.policies.get(issued.policy_number) != outcome.policy:
        gap = "the rules were tightened after its audit"
    elif terms.by_question:
        gap = _unlike_its_questions(store, outcome, standing)
    else:
        gap = _outside_its_pool(store, outcome, standing)
    if gap:
        return Calibration("estimated", issued, caveat=f"{lead} {gap}.")
    return Calibration("certified", issued, terms.promise)


def _change_since(store: Store, outcome: Outcome, standing: "Standing") -> str:
    """Return, in words, how the builds or the rules differ from the audit's, or else ""."""
    if part := differing_part(standing.issued.fingerprint, outcome.run.fingerprint):
        return f"its audit was scored by another version of the {part} than this run"
    if not outcome.policy.rules.as_tight_as(store.policies.get(standing.issued.policy_number).rules):
        return "the rules now let in sources that its audit left out"
    return ""


def _other_model(outcome: Outcome, standing: "Standing") -> str:
    """Return a phrase if a model or an endpoint scored this run that did not score the audit, or else ""."""
    now = {(j.served_by, j.endpoint) for j in outcome.findings.judgments.values() if j.score is not None}
    for model, endpoint in sorted(now):
        # Format 1 did not record the endpoint.
        if not any(
            model == then and (where == endpoint or "" in (where, endpoint))
            for then, where in standing.issued.served_by
        ):
            audited = " and ".join(named(*each) for each in standing.issued.served_by)
            return f"its audit was scored by {audited}, and this run by {named(model, endpoint)}"
    return ""


def named(model: str, endpoint: str) -> str:
    """Return a model's name, with its endpoint if that is known."""
    return f"{model} at {endpoint}" if endpoint else model


def _outside_its_pool(store: Store, outcome: Outcome, standing: "Standing") -> str:
    """Return a phrase if the run's candidates are not the audited ones, or else "".

    A labelled candidate that was left out of the audit needs no cover, since its label decides it.
    """
    frozen = store.audits.frozen(standing.audit.pool_id, outcome.run.question)
    labelled = outcome.uncut.at("labels")
    candidates = outcome.findings.candidates
    covered = False
    for index in (~outcome.unaided.at("rules")).nonzero()[0].tolist():
        c = candidates[index]
        if (text := frozen.get(c.identity.keys)) == (c.title, c.snippet, c.domain, c.date):
            covered = True
        elif text or not labelled[index]:
            covered = False
            break
    return "" if covered else "it is for the audited results, and these are others, or have another text"


def _unlike_its_questions(store: Store, outcome: Outcome, standing: "Standing") -> str:
    """Return, in words, how this run's question differs from the audited ones, or else ""."""
    from rankfilter.decisions.evidence import has_taught

    run, like = outcome.run, standing.issued.body["like"]
    size = int((~outcome.unaided.at("rules")).sum())
    fewest, most = like["candidates"]
    if (asked := providers(store, run)) not in like["providers"]:
        return f"no audited question had its results from just {' and '.join(asked)}"
    if not fewest <= size <= most:
        return f"it is for {fewest:,} to {most:,} candidates a question, and this run has {size:,}"
    if run.searches.given:
        return "its results came from other words than the question's"
    if bool(run.question.criteria) not in like["criteria"]:
        if run.question.criteria:
            return "the audited questions had no criteria"
        return "the audited questions had criteria"
    if has_taught(store, outcome.policy, run.question):
        return "it is for new questions, and this one's labels have taught the filter"
    return ""
