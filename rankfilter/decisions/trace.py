"""Finding one source in a run, to say what became of it."""

from dataclasses import dataclass

from rankfilter.decisions.explain import why
from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain.keys import document_keys
from rankfilter.domain.records import Hit
from rankfilter.duplicates import titles
from rankfilter.store import Store
from rankfilter.support.text import counted, shorten

_MAX_FOUND = 10


@dataclass(frozen=True)
class Trace:
    index: int | None  # of its candidate; None if no source returned it
    fate: str


def trace(store: Store, outcome: Outcome, wanted: str) -> list[Trace]:
    """`wanted` is an address or a DOI in any spelling, or else words of a title."""
    wanted, findings = wanted.strip(), outcome.findings
    keys = {key for key in document_keys(Hit("", 0, url=wanted)) if not key.startswith("text:")}
    words = " ".join(["", *titles.words(wanted), ""])

    def matches(hit: Hit) -> bool:
        if keys and not keys.isdisjoint(document_keys(hit)):
            return True
        return bool(words.strip()) and words in " ".join(["", *titles.words(hit.title or hit.snippet), ""])

    members, found = store.candidates.members_of_run(outcome.run.id), []
    for index in findings.best_first.tolist():
        candidate = findings.candidates[index]
        if member := next((member for member in members[candidate.id] if matches(member.hit)), None):
            fate = f"{outcome.decisions.word(index)}: {why(outcome, index)}"
            origin = f"{member.hit.source} returned it"
            if member is members[candidate.id][0]:
                found.append(Trace(index, f"{origin}, and the decision is {fate}."))
            else:
                lead = f"“{shorten(candidate.heading, 100)}” ({member.why})"
                found.append(
                    Trace(index, f"{origin}, and it was grouped under {lead}, whose decision is {fate}.")
                )
            if len(found) == _MAX_FOUND:
                break
    if found:
        return found
    reports = store.runs.source_reports(outcome.run.id).values()
    answers = "; ".join(
        f"{report.name}: " + (counted(report.count, "hit") if report.state == "found" else report.state)
        for report in reports
    )
    if outcome.run.status != "done" and not findings.candidates:
        return [Trace(None, f"The run is marked {outcome.run.status}, and has no candidates.")]
    return [Trace(None, f"No source returned it ({answers}).")]
