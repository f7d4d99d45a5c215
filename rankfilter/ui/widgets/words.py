"""Phrases that several screens use."""

import math
import re
from collections.abc import Sequence

from rankfilter.decisions.counts import NOT_REVIEWED
from rankfilter.decisions.decide import Decisions
from rankfilter.decisions.findings import Findings
from rankfilter.decisions.pool import Item
from rankfilter.decisions.score_parts import tenths
from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain.records import BY_HAND, Candidate, LabelEvent, SourceReport
from rankfilter.domain.screening import Screening
from rankfilter.models.languages import is_foreign
from rankfilter.support.text import counted, shorten
from rankfilter.ui.shell import session
from rankfilter.ui.shell.markup import Html, tag

STATUS = {
    "running": "Running",
    "done": "Finished",
    "failed": "Failed",
    "cancelled": "Cancelled",
    "interrupted": "Interrupted",
}
ORIGINS = {
    "app": "the app",
    "cli": "the command line",
    "api": "Python",
    "agent": "an agent",
    "batch": "a batch",
    "import": "an import",
}
HIDDEN = "Another's label is hidden until you give yours"
_THRESHOLD_OFF = re.compile(r"(judge's )?(score|embedding) \S+, with the threshold off")
_AGAINST = re.compile(
    r"(judge's score plus embedding|judge's score|score|embedding) (\S+) (reaches|is below) (\d+(?:\.\d+)?)"
)


def plainly(why: str) -> str:
    """Return the reason for a decision, reworded for people.

    Programs still get the shorter form, which they may have come to rely on.
    """

    def said(found: re.Match[str]) -> str:
        what = "its embedding is" if found[1] == "embedding" else "it scored"
        return f"{what} {found[2]}, and {found[4]} is {'enough' if found[3] == 'reaches' else 'needed'}"

    return _AGAINST.sub(said, _THRESHOLD_OFF.sub("only ranked", why))


def without_repeating(reason: str, visible: str) -> str:
    """Return a reason without its closing quote, if the text beside it shows that sentence already."""
    found = re.search("“(.+?)…?”$", reason)
    if found and found[1][:40] in visible:
        return reason[: found.start()].strip()
    return reason


def score(findings: Findings, index: int) -> str:
    """Return the score that a candidate is ordered by, or a dash while the judge has given none."""
    if findings.judge_score(index) is None:
        return "–"
    return f"{tenths(findings.scores.order.item(index)):.1f}"


def decision(outcome: Outcome, decisions: Decisions, index: int) -> str:
    """Return a decision's word for people. A keep that no threshold or person chose is "not reviewed"."""
    cause = decisions.cause(index)
    if cause.outcome == "keep" and cause.stage != "labels" and outcome.only_ranks:
        return NOT_REVIEWED
    return cause.outcome


def language(code: str) -> str:
    """Return a note that names a text's language if it is not English, or else ""."""
    return f"language: {code}" if is_foreign(code) else ""


def sentence(fragment: str) -> str:
    """Return the fragment with a capital letter and a full stop, or "" if it is empty."""
    return f"{fragment[0].upper()}{fragment[1:]}." if fragment else ""


def source_state(report: SourceReport) -> str:
    """Return a few words on how a source's search went, with the number of hits if it found any."""
    counts = {"found": f"found {report.count:,}", "partial": f"partial, {report.count:,} found"}
    return counts.get(report.state, report.state)


def origin(candidate: Candidate, kind: str = "unknown", *, new: bool = False) -> str:
    """Return one line of facts about a candidate, such as its kind, domain, date and duplicates."""
    duplicates = counted(candidate.hit_count - 1, "duplicate") if candidate.hit_count > 1 else ""
    facts = (
        "RETRACTED" if candidate.retracted else "",
        "New" if new else "",
        BY_HAND if candidate.by_hand else "",
        kind if kind != "unknown" else "",
        candidate.domain,
        candidate.date,
        duplicates,
    )
    return " · ".join(filter(None, facts))


def highlights(screening: Screening) -> dict[str, Sequence[str]]:
    """Return the words to highlight as speaking against a source, and for it."""
    return {"against": screening.words_against, "for": screening.words_for}


def share(value: float) -> str:
    """Return a fraction as a percentage, or a dash if it is NaN."""
    return "–" if math.isnan(value) else f"{value:.0%}"


def reviews(events: Sequence[LabelEvent]) -> str:
    """Return one line that gives each reviewer's label, drop reason, note and pin."""

    def said(event: LabelEvent) -> str:
        label = event.label or ("cleared" if event.is_ruling else "no label")
        note = f"“{event.note}”" if event.note else ""
        extras = filter(None, (event.drop_reason, note, event.pin, "overruled" if event.overruled else ""))
        who = f"{event.reviewer} ruled" if event.is_ruling else event.reviewer
        return f"{who}: {', '.join([label, *extras])}"

    return "; ".join(
        said(event) for event in events if event.label or event.note or event.pin or event.is_ruling
    )


def source(item: Item) -> Html:
    """Return a candidate's heading, linked to it in Review, above its question and origin."""
    link = tag(
        "a",
        shorten(item.candidate.heading, 160),
        href=session.address("review", run=item.run.id, candidate=item.candidate.id),
        target="_blank",
    )
    facts = (shorten(item.run.question.text, 100), origin(item.candidate))
    return tag("div", link, tag("p", " · ".join(filter(None, facts)), css="rf-small"))
