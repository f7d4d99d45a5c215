"""Phrases that several screens use."""

import math
from collections.abc import Sequence

from rankfilter.decisions.pool import Item
from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain.policy import IMPORTED, JudgeChoice, KindLists, Policy
from rankfilter.domain.records import BY_HAND, Candidate, LabelEvent, SourceReport
from rankfilter.support.text import counted, shorten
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
    "import": "an import",
}


def judge_name(policy: Policy) -> str:
    judge = policy.judge
    if judge.model == "local":
        return f"Judge: {'the first ' * judge.is_outdated}local ranking model, not an LLM"
    return "Judge: " + (
        "the LLM " * judge.is_llm + judge_label(judge)
        if policy.has_judge
        else "none, so the embedding decides"
    )


def judge_label(judge: JudgeChoice) -> str:
    if judge.is_imported:
        return f"{judge.model.removeprefix(IMPORTED)} (imported)"
    own = (judge.is_llm and (judge.rubric or judge.example)) or judge.kinds != KindLists()
    return (
        {"local": "The local model"}.get(judge.model, judge.model)
        + ", version 1" * judge.is_outdated
        + f", rubric {judge.instructions[:4]}" * bool(own)
    )


def policy_summary(policy: Policy) -> str:
    rules = policy.rules
    drops = [
        *([counted(len(rules.blocked_domains), "blocked domain")] if rules.blocked_domains else []),
        *([f"the kinds {', '.join(rules.blocked_kinds)}"] if rules.blocked_kinds else []),
        *(
            [f"snippets under {counted(rules.min_snippet_chars, 'character')}"]
            if rules.min_snippet_chars
            else []
        ),
        *([f"sources over {counted(rules.max_age_days, 'day')} old"] if rules.max_age_days else []),
    ]
    budget = f"; it scores the best {policy.max_judged:,}" if policy.max_judged and policy.has_judge else ""
    pages = f" Reads up to {counted(policy.reading.max_pages, 'page')}." * bool(policy.reading.max_pages)
    return f"{'Drops ' + ' and '.join(drops) if drops else 'No rules'}. {judge_name(policy)}{budget}.{pages}"


def tally(outcome: Outcome) -> dict[str, int]:
    decisions = outcome.decisions
    masks = {"kept": decisions.keep, "dropped": decisions.drop, "unjudged": decisions.unjudged}
    return {word: int(mask.sum()) for word, mask in masks.items()}


def sentence(fragment: str) -> str:
    return f"{fragment[0].upper()}{fragment[1:]}." if fragment else ""


def source_state(report: SourceReport) -> str:
    counts = {"found": f"found {report.count:,}", "partial": f"partial, {report.count:,} found"}
    return counts.get(report.state, report.state)


def origin(candidate: Candidate, kind: str = "unknown") -> str:
    duplicates = counted(candidate.hit_count - 1, "duplicate") if candidate.hit_count > 1 else ""
    return " · ".join(
        filter(
            None,
            (
                BY_HAND * candidate.by_hand,
                kind * (kind != "unknown"),
                candidate.domain,
                candidate.date,
                duplicates,
            ),
        )
    )


def share(value: float) -> str:
    return "–" if math.isnan(value) else f"{value:.0%}"


def reviews(events: Sequence[LabelEvent]) -> str:
    def said(event: LabelEvent) -> str:
        label = event.label or ("cleared" if event.is_ruling else "no label")
        extras = filter(
            None, (event.drop_reason, event.note and f"“{event.note}”", "overruled" * event.overruled)
        )
        return f"{event.reviewer}{' ruled' * event.is_ruling}: {', '.join([label, *extras])}"

    return "; ".join(said(event) for event in events if event.label or event.note or event.is_ruling)


def source(item: Item) -> Html:
    """With a link to it in Review."""
    link = tag(
        "a",
        shorten(item.candidate.heading, 160),
        href=f"review?run={item.run.id}&candidate={item.candidate.id}",
        target="_blank",
    )
    facts = (shorten(item.run.question.text, 100), origin(item.candidate))
    return tag("div", link, tag("p", " · ".join(filter(None, facts)), css="rf-small"))
