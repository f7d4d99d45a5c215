"""Building the context that an agent is handed."""

from typing import Any

from rankfilter.decisions.calibration import calibration, policy_number
from rankfilter.decisions.criteria import checked_by
from rankfilter.decisions.explain import all_warnings, why
from rankfilter.decisions.snapshot import MAX_SUMMARY_CHARS, MAX_TITLE_CHARS, Outcome
from rankfilter.domain.columns import criteria_in
from rankfilter.domain.records import UNSTORED, Member
from rankfilter.result import (
    Candidate,
    Check,
    Criterion,
    Hit,
    ProviderState,
    Result,
    Rounds,
    Source,
    Usage,
    Value,
)
from rankfilter.store import Store
from rankfilter.support.text import shorten


def build_result(store: Store, outcome: Outcome, only: list[int] | None = None) -> Result:
    """Return the result that a caller gets for an outcome: of all candidates, or of the indexes in `only`."""
    findings, run = outcome.findings, outcome.run
    members = outcome.members(store)
    sources, candidates, too_long = [], [], []
    indexes = outcome.order.tolist() if only is None else only
    for index in indexes:
        candidate = findings.candidates[index]
        decision = outcome.decisions.word(index)
        explanation = why(outcome, index)
        reason = findings.reason(index)
        group = members[candidate.id]
        title, text = shorten(candidate.title, MAX_TITLE_CHARS), shorten(candidate.snippet, MAX_SUMMARY_CHARS)
        about: dict[str, Any] = {
            "id": group[0].hit.id or None,
            "ids": tuple(member.hit.id for member in group if member.hit.id),
            "url": candidate.url,
            "title": title,
            "date": candidate.date or None,
            "site": candidate.domain or None,
            "kind": outcome.kind(index),
            "language": findings.closeness_of(index).language or None,
            "flags": findings.flags(index),
            "score": findings.score(index),
            "new": bool(outcome.novelty.undelivered[index]),
            "reviewer_note": outcome.standings.notes(index) or None,
            **_columns(outcome, index),
        }
        candidates.append(
            Candidate(
                **about,
                snippet=text,
                embedding_score=findings.embedding_score(index),
                judge_score=findings.judge_score(index),
                reason=reason,
                decision=decision,
                why=explanation,
                labelled=outcome.decisions.cause(index).stage == "labels",
                hits=tuple(map(_hit, group)),
            )
        )
        if outcome.given[index]:
            if (title, text) != (candidate.title, candidate.snippet):
                too_long.append(
                    f"“{shorten(candidate.heading, 60)}” was cut to {MAX_TITLE_CHARS:,} characters of title "
                    f"and {MAX_SUMMARY_CHARS:,} of text; the run keeps it whole."
                )
            # Where a person overruled the judge, the judge's reason would argue against the source.
            overruled = outcome.overridden[index]
            if reason and not overruled:
                note = f"{reason} {findings.teaching(index).reason}".strip()
            else:
                note = explanation
            page = findings.reading(index)
            quotes = page.found_quotes if page else ()
            sources.append(
                Source(
                    **about,
                    summary=text,
                    relevance=float(findings.relevance[index]),
                    note=note,
                    extract=page.extract if page and quotes else None,
                    quotes=quotes,
                )
            )
    judgments = findings.judgments.values()
    usage = store.runs.usage(run.id)
    number = policy_number(store, outcome)
    calibrated = calibration(store, outcome)
    caveats = [calibrated.caveat] if calibrated.is_surprising else []
    rounds = None
    if run.searches.ending and not outcome.whole:
        rounds = Rounds(made=1 + len(run.searches.later), ending=run.searches.ending)
    return Result(
        run=None if run.id == UNSTORED else run.id,
        policy=number or None,
        lesson=None if run.lesson == UNSTORED else run.lesson,
        purpose=findings.purpose,
        criteria=tuple(
            Criterion(text=each.name, checked_by=checked_by(findings, each))
            for each in criteria_in(run.question.criteria)
        ),
        calibration=calibrated.word,
        promise=calibrated.promise,
        sources=tuple(sources),
        candidates=tuple(candidates),
        providers=tuple(
            ProviderState(name=report.name, state=report.state, count=report.count, message=report.message)
            for report in store.runs.source_reports(run.id).values()
        ),
        queries=tuple(dict.fromkeys(query for each in outcome.runs for query in each.other_queries)),
        rounds=rounds,
        usage=Usage(
            requests=usage.requests,
            prompt_tokens=usage.prompt_tokens,
            completion_tokens=usage.completion_tokens,
            unreported=usage.unreported,
            cost=usage.money,
        ),
        warnings=(*all_warnings(outcome), *too_long, *caveats),
        judge_failed=bool(judgments) and all(judgment.score is None for judgment in judgments),
    )


def _columns(outcome: Outcome, index: int) -> dict[str, object]:
    """Return a candidate's verdicts and field values for the result, or {} if the question has no columns."""
    if not outcome.run.question.columns:
        return {}
    cells = outcome.cells(index)
    checks = []
    fields: dict[str, Value | None] = {}
    for column in outcome.run.question.columns:
        cell = cells.get(column.key)
        value, quote = (cell.value or None, cell.quote or None) if cell else (None, None)
        if column.is_criterion:
            checks.append(Check(verdict=value, quote=quote))
        else:
            fields[column.name] = Value(value=value, quote=quote) if value else None
    return {"criteria": tuple(checks), "fields": fields}


def _hit(member: Member) -> Hit:
    hit = member.hit
    return Hit(
        source=hit.source,
        id=hit.id or None,
        url=hit.link,
        rank=hit.rank,
        query=hit.query or None,
        grouped_by=member.why or None,
    )
