"""Phrases that several screens use."""

from rankfilter.pipeline.snapshot import Outcome
from rankfilter.policy import Policy
from rankfilter.records import Candidate, SourceReport
from rankfilter.text import counted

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
    names = {"local": "local ranking model, not an LLM", "none": "none, so the embedding decides"}
    return "Judge: " + names.get(policy.judge.model, f"the LLM {policy.judge.model}")


def policy_summary(policy: Policy) -> str:
    rules = policy.rules
    drops = [
        *([counted(len(rules.blocked_domains), "blocked domain")] if rules.blocked_domains else []),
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


def origin(candidate: Candidate) -> str:
    duplicates = counted(candidate.hit_count - 1, "duplicate") if candidate.hit_count > 1 else ""
    return " · ".join(filter(None, (candidate.domain, candidate.date, duplicates)))
