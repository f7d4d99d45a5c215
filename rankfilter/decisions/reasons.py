"""Each cause of a decision, in words about one candidate."""

from collections.abc import Callable

from rankfilter.decisions import causes
from rankfilter.decisions.causes import Cause
from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain import addresses
from rankfilter.domain.columns import Column, unmet_criteria
from rankfilter.domain.dates import is_before
from rankfilter.domain.policy import Policy
from rankfilter.support.text import counted, shorten


def reason(cause: Cause, outcome: Outcome, index: int) -> str:
    """Return how a cause applies to one candidate, such as "example.org is blocked"."""
    return _WORDING[cause](outcome, index)


def _blocked(outcome: Outcome, index: int) -> str:
    host = outcome.findings.candidates[index].domain
    return f"{next(d for d in outcome.policy.rules.blocked_domains if addresses.within(host, d))} is blocked"


def _labelled(outcome: Outcome, index: int) -> str:
    word, events = outcome.uncut.word(index), outcome.standings.events[index]
    names = sorted({event.reviewer for event in events if event.label == word and not event.overruled})
    return f"labelled {word} by {', '.join(names)}"


def _dated(date: str, policy: Policy) -> str:
    return f"dated {date}, more than {counted(policy.rules.max_age_days, 'day')} old"


def _outside_dates(outcome: Outcome, index: int) -> str:
    dated, rules = outcome.findings.candidates[index].date, outcome.policy.rules
    if is_before(dated, rules.since):
        return f"dated {dated}, before {rules.since}"
    return f"dated {dated}, after {rules.until}"


def _other_site(outcome: Outcome, index: int) -> str:
    sites = shorten(" or ".join(outcome.policy.rules.sites), 100)
    if outcome.findings.candidates[index].domain:
        return f"not from {sites}"
    return f"it has no address, and must be from {sites}"


def _unmet(outcome: Outcome, index: int) -> str:
    """Name the criteria that a candidate still fails; or, if reviewers overruled all, those the LLM found."""
    cells, corrected = outcome.findings.cells(index), outcome.corrections.cells(index)
    names = unmet_criteria(cells)
    standing = [name for name in names if Column("criterion", name).key not in corrected]
    return "; ".join(
        f"“{name}” is not met: “{shorten(cells[Column('criterion', name).key].quote, 200)}”"
        for name in standing or names
    )


def _ruled_out(outcome: Outcome, index: int) -> str:
    events = outcome.corrections.standing[index]
    names = unmet_criteria(outcome.corrected_cells(index))
    return "; ".join(
        f"“{name}” is not met, says {events[Column('criterion', name).key].reviewer}" for name in names
    )


def _embedding(outcome: Outcome, index: int) -> str:
    return f"embedding {against(outcome.findings.scores.embedding.item(index), outcome.policy.min_embedding)}"


def _score(outcome: Outcome, index: int) -> str:
    scores, needed = outcome.findings.scores, outcome.policy.min_score
    final = scores.final.item(index)
    trust = ", raised for a trusted site" if scores.trusted.item(index) else ""
    if final == scores.top < needed:
        return f"judge's score plus embedding {against(final + scores.embedding.item(index), needed)}{trust}"
    if outcome.findings.hints and not outcome.findings.candidates[index].retracted:
        final = scores.order.item(index)  # as it is shown, and on the same side of the threshold
    judgment = outcome.findings.judgment(index)
    if final != scores.untaught.item(index) or (judgment and judgment.parts):
        return f"score {against(final, needed)}{trust}"
    if float(needed).is_integer():
        return f"judge's score {against(final // 1, needed, digits=0)}{trust}"
    return f"judge's score plus embedding {against(final, needed)}{trust}"


def _useless(outcome: Outcome, index: int) -> str:
    reason = outcome.findings.page(index).reason
    text = "its page was read, and is not useful"
    return f"{text}: {reason}" if reason else text


def against(value: float, threshold: float, digits: int = 2) -> str:
    """Return a phrase that compares a value with a threshold, such as "0.31 reaches 0.25".

    The value gets as many digits as make the phrase true, so that it never says "0.25 is below 0.25".
    """
    if not threshold:
        return f"{value:z.{digits}f}, with the threshold off"
    while digits < 6 and (round(value, digits) < threshold) != (value < threshold):
        digits += 1
    return f"{value:z.{digits}f} {'is below' if value < threshold else 'reaches'} {threshold:.10g}"


def _unjudged(outcome: Outcome, index: int) -> str:
    run = outcome.run
    if judgment := outcome.findings.judgment(index):
        return f"the judge failed: {judgment.reason}"
    if run.policy.judge.is_imported:
        return "the imported file gave it no score."
    if run.status == "running":
        return "not judged yet"
    if outcome.as_run.cause(index) is not causes.NOT_JUDGED:
        return "not judged, since the run's own rules or threshold had dropped it"
    if run.status != "done":
        return "the run ended before judging it"
    if 0 < run.policy.budget <= len(outcome.findings.judgments):
        return f"past the judge's budget of {run.policy.budget:,}"
    return "not judged yet"


def _not_embedded(outcome: Outcome, index: int) -> str:
    if outcome.findings.candidates[index].is_bare and outcome.findings.page(index).problem:
        return "it is only an address, so there is no text to score."
    if problem := outcome.findings.closeness_of(index).problem:
        return f"its language needs the multilingual model. {problem}"
    return "not scored yet" if outcome.run.status == "running" else "the run ended before scoring it"


def _too_short(outcome: Outcome, index: int) -> str:
    candidate, needed = outcome.findings.candidates[index], outcome.policy.rules.min_snippet_chars
    length = counted(candidate.counted_length, "character")
    if candidate.counted_length == len(candidate.snippet):
        return f"snippet of {length} is shorter than {needed}"
    return f"title and snippet count as {length}, fewer than {needed}"


_WORDING: dict[Cause, Callable[[Outcome, int], str]] = {
    causes.BLOCKED: _blocked,
    causes.LABELLED_KEEP: _labelled,
    causes.LABELLED_DROP: _labelled,
    causes.BLOCKED_KIND: lambda outcome, index: f"its kind, {outcome.kind(index)}, is blocked",
    causes.TOO_SHORT: _too_short,
    causes.TOO_OLD: lambda outcome, index: _dated(outcome.findings.candidates[index].date, outcome.policy),
    causes.OUTSIDE_DATES: _outside_dates,
    causes.OTHER_SITE: _other_site,
    causes.FAILS_QUERY: lambda outcome, _: (
        f"its text fails the rule on words: {shorten(outcome.policy.rules.must, 200)}"
    ),
    causes.RULED_OUT: _ruled_out,
    causes.NOT_EMBEDDED: _not_embedded,
    causes.LOW_EMBEDDING: _embedding,
    causes.UNMET: _unmet,
    causes.SITE_DISMISSED: lambda *_: "you dropped several of this site's pages as unreliable, and kept none",
    causes.DISMISSED: lambda *_: "by your labels, hardly anything that ranks this low is worth keeping",
    causes.PAGE_NOT_USEFUL: _useless,
    causes.PAGE_TOO_OLD: lambda outcome, index: (
        f"its page is {_dated(outcome.findings.page(index).date, outcome.policy)}"
    ),
    causes.NO_JUDGE: _embedding,
    causes.NOT_JUDGED: _unjudged,
    causes.HIGH_SCORE: _score,
    causes.LOW_SCORE: _score,
    causes.PAST_TOP_N: lambda outcome, _: f"cut: it is not among the top {outcome.top_n:,} (top_n)",
    causes.PAST_MAX_TOKENS: lambda outcome, _: (
        f"cut: it does not fit the budget of {counted(outcome.run.cut.max_tokens, 'token')}"
    ),
}
