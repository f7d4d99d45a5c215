"""Building the context that an agent is handed."""

from typing import Any

from rankfilter.decisions.cuts import MAX_SUMMARY_CHARS, MAX_TITLE_CHARS
from rankfilter.decisions.explain import all_warnings, why
from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain.records import UNSTORED, Member
from rankfilter.result import Candidate, Hit, ProviderState, Result, Source, Usage
from rankfilter.store import Store
from rankfilter.store.audits import Issued
from rankfilter.support.text import shorten


def build_result(store: Store, outcome: Outcome, only: list[int] | None = None) -> Result:
    findings, run = outcome.findings, outcome.run
    members = store.candidates.members_of_run(run.id)
    sources, candidates, too_long = [], [], []
    for index in outcome.order.tolist() if only is None else only:
        candidate, decision, explanation = (
            findings.candidates[index],
            outcome.decisions.word(index),
            why(outcome, index),
        )
        reason, group = findings.reason(index), members[candidate.id]
        title, text = shorten(candidate.title, MAX_TITLE_CHARS), shorten(candidate.snippet, MAX_SUMMARY_CHARS)
        about: dict[str, Any] = {
            "id": group[0].hit.id or None,
            "ids": tuple(member.hit.id for member in group if member.hit.id),
            "url": candidate.url,
            "title": title,
            "date": candidate.date or None,
            "site": candidate.domain or None,
            "kind": outcome.kind(index),
            "score": findings.score(index),
            "new": bool(outcome.novelty.new[index]),
            "reviewer_note": outcome.standings.notes(index) or None,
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
            page = findings.reading(index)
            quotes = page.found_quotes if page else ()
            sources.append(
                Source(
                    **about,
                    summary=text,
                    relevance=float(findings.relevance[index]),
                    note=f"{reason} {findings.teaching(index).reason}".strip()
                    if reason and not overruled
                    else explanation,
                    extract=page.extract if page and quotes else None,
                    quotes=quotes,
                )
            )
    judgments, usage = findings.judgments.values(), store.runs.usage(run.id)
    number = policy_number(store, outcome)
    return Result(
        run=None if run.id == UNSTORED else run.id,
        policy=number or None,
        lesson=run.lesson,
        calibration=calibration(store, outcome, number)[0],
        sources=tuple(sources),
        candidates=tuple(candidates),
        providers=tuple(
            ProviderState(name=report.name, state=report.state, count=report.count, message=report.message)
            for report in store.runs.source_reports(run.id).values()
        ),
        queries=run.queries,
        usage=Usage(
            requests=usage.requests,
            prompt_tokens=usage.prompt_tokens,
            completion_tokens=usage.completion_tokens,
            unreported=usage.unreported,
            cost=usage.money,
        ),
        warnings=(*all_warnings(outcome), *too_long),
        judge_failed=bool(judgments) and all(judgment.score is None for judgment in judgments),
    )


def policy_number(store: Store, outcome: Outcome) -> int | None:
    run = outcome.run
    return run.policy_number if outcome.policy == run.policy else store.policies.number_of(outcome.policy)


def calibration(store: Store, outcome: Outcome, number: int | None) -> tuple[str, Issued | None]:
    """With the certificate that it rests on."""
    certificates = store.audits.certificates_of(number)
    if (
        not certificates
        or outcome.run.status != "done"
        or outcome.unaided.unjudged.any()
        or outcome.findings.readings
        or (outcome.uncut.keep & ~outcome.given).any()
    ):
        return "none", None
    # What taught the lesson was left out of the audit, and its label decides it.
    findings, counts = outcome.findings, ~outcome.unaided.at("rules")
    labelled = outcome.uncut.at("labels")
    passing = [
        c
        for index, c in enumerate(findings.candidates)
        if counts[index] and not (labelled[index] and findings.teaching(index).seen)
    ]
    covering = next(
        (
            each
            for each in certificates
            if passing and store.audits.covers(each.audit_id, outcome.run.question, passing)
        ),
        None,
    )
    return ("certified", covering) if covering else ("estimated", certificates[0])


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
