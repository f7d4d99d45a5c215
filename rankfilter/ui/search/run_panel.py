"""The Search page's panel for one run, with its funnel, its progress and its best candidates so far."""

from collections.abc import Mapping
from functools import partial

import streamlit as st

from rankfilter.decisions import funnel
from rankfilter.decisions.calibration import calibration
from rankfilter.decisions.counts import count
from rankfilter.decisions.explain import (
    page_warnings,
    retraction_warnings,
    rule_warnings,
    unjudged_warnings,
    why,
)
from rankfilter.decisions.queries import yields
from rankfilter.decisions.snapshot import Outcome, load
from rankfilter.domain.records import Run, SourceReport
from rankfilter.exchange.brief import brief
from rankfilter.exchange.brief_formats import FORMATS
from rankfilter.review import listing, questions
from rankfilter.review.advice import advise
from rankfilter.review.relearning import much_like
from rankfilter.support.text import counted, shorten
from rankfilter.ui.search import starting
from rankfilter.ui.shell import access, markup, session
from rankfilter.ui.shell.markup import Html, tag
from rankfilter.ui.widgets import certificates, further, run_status, words

_POLL_SECONDS = 0.5
_PREVIEW_ROWS = 8
_STAGE_NAMES = {
    "gather": "Hits gathered",
    "dedupe": "Without duplicates",
    "rules": "Pass the rules",
    "embed": "Close to the question",
    "judge": "Pass the judge",
    "teach": "Pass what you taught",
    "read": "Pass the reading",
    "decide": "Kept",
}
_WHEN_ONLY_RANKED = {"embed": "Compared with the question", "judge": "Ranked", "decide": "Still in"}


def show(run_id: int) -> None:
    """Show a run's panel, which refreshes itself while the run is running."""
    running = session.workspace().store.runs.get(run_id).status == "running"

    @st.fragment(run_every=_POLL_SECONDS if running else None)
    def panel() -> None:
        outcome = session.snapshot(run_id).under()
        if running and outcome.run.status != "running":
            st.rerun()  # the whole page, which stops the polling
        _panel(outcome)

    with st.container(border=True):
        panel()


def _panel(outcome: Outcome) -> None:
    run = outcome.run
    with st.container(horizontal=True, vertical_alignment="center"):
        markup.show(run_status.heading(run))
        with st.container(width="content"):  # drawn even when empty, so that what follows keeps its place
            if run.status != "running":
                with st.container(horizontal=True, width="content"):
                    starting.again_button(run, "shown")
                    further.button(run)
        if run.candidate_count:
            label = f"Review {counted(run.candidate_count, 'candidate')}"
            session.link("review", label, ":material/checklist:", run=str(run.id))
        if run.status == "running":  # last, so that the link keeps its place when this goes
            run_status.cancel_button(run)
    reports = session.workspace().store.runs.source_reports(run.id)
    markup.show(_sources(run, reports), _funnel(outcome))
    usage = session.workspace().store.runs.usage(run.id)
    with st.container():  # holds the place, so that what follows is not drawn twice as the run ends
        if run.status == "running":
            run_status.progress(run)
        if sent := [r for r in reports.values() if r.sent not in ("", run.question.text)]:
            markup.small(" · ".join(f"{r.name} was asked for: {shorten(r.sent, 300)}" for r in sent))
        if run.searches.max_rounds > 1:
            _rounds(outcome)
        elif run.other_queries:
            lead = "Searched for: " if run.searches.given else "Also searched for: "
            markup.small(lead + "; ".join(f"“{query}”" for query in run.other_queries))
        if usage.requests:
            markup.small(f"The LLM took {usage.describe()}.")
        run_status.trouble(run)
    for note in run.warnings:
        is_trouble = any(r.state != "found" and note.startswith(r.name) for r in reports.values())
        markup.notice("warning" if is_trouble else "info", note)
    if run.status == "done":
        for warning in (
            *rule_warnings(outcome),
            *unjudged_warnings(outcome),
            *page_warnings(outcome),
            *retraction_warnings(outcome),
        ):
            markup.notice("warning", warning)
        certificates.status(calibration(session.workspace().store, outcome))
        _news(outcome)
        _offer_link(run)
    best = listing.in_order(outcome.findings, listing.BEST_FIRST)
    shown = best[outcome.decisions.drop[best].argsort(kind="stable")][:_PREVIEW_ROWS].tolist()
    if run.status == "done" and not outcome.decisions.keep.any():
        advice = advise(outcome)
        shown = advice.best
        markup.notice("warning", advice.why)
        if advice.thresholds and st.button(advice.offer, icon=":material/tune:"):
            session.choose(run.id, **advice.thresholds)
            session.go_to("review", run=str(run.id))
    if shown:
        markup.show(_preview(outcome, shown))


def _rounds(outcome: Outcome) -> None:
    """Show what each round asked and added. Once the run has ended, say why, and offer its brief."""
    run, store = outcome.run, session.workspace().store
    found = {each.query: each for each in yields(store, outcome)}
    rows: list[list[object]] = []
    first_round = (*(run.searches.given or [""]), *run.queries)
    for number, queries in enumerate([first_round, *run.searches.later], start=1):
        for each in (found[query] for query in queries if query in found):
            rows.append(
                [f"Round {number}", each.name, *(f"{n:,}" for n in (each.hits, each.added, each.kept))]
            )
    if rows:
        markup.show(markup.grid(["Round", "Query", "Records", "New", "New and kept"], rows, "rf-rounds"))
    if run.status == "running":
        markup.small(
            f"Round {1 + len(run.searches.later)} of up to {run.searches.max_rounds}. The next one obeys "
            "what you label in Review meanwhile."
        )
    elif run.candidate_count:

        def build(name: str) -> bytes:
            return FORMATS[name].write(brief(store, load(store, run.id).under()))

        with st.container(horizontal=True, vertical_alignment="center"):
            markup.small(run.searches.ending or "It was stopped early.")
            for name, label in (("docx", "Brief, for Word"), ("html", "Brief, as a web page")):
                file = f"brief-{run.id}.{name}"
                st.download_button(
                    label, partial(build, name), file, on_click="ignore", icon=":material/download:"
                )


def _news(outcome: Outcome) -> None:
    """If the question was run before, say how many candidates are new, and link to them in Review."""
    if outcome.novelty.is_repeat:
        new = outcome.novelty.new
        kept = int((new & outcome.decisions.keep).sum())
        with st.container(horizontal=True, vertical_alignment="center"):
            markup.notice(
                "info", f"New since the earlier runs of this question: {new.sum():,}, with {kept:,} kept."
            )
            if new.any():
                session.link(
                    "review",
                    "Review the new ones",
                    ":material/fiber_new:",
                    run=str(outcome.run.id),
                    show="New",
                )
            session.link(
                "review",
                "Review the whole question",
                ":material/join:",
                run=str(outcome.run.id),
                whole="True",
            )


def _offer_link(run: Run) -> None:
    """Offer to link this question with an earlier, labelled one that is much like it."""
    store = session.workspace().store
    if earlier := session.remembered("much like", (run.id, run.question.id), lambda: much_like(store, run)):
        with st.container(horizontal=True, vertical_alignment="center"):
            markup.notice("info", f"You labelled a question much like this: “{shorten(earlier.text, 160)}”")
            hint = "They then share their labels and what those teach. Labels → Questions can undo it."
            if st.button("Link the two", help=hint):
                questions.link(store, run.question.id, earlier.id, access.person())
                st.rerun()


def _sources(run: Run, reports: Mapping[int, SourceReport]) -> Html:
    """Return a badge for each of the run's sources, which says how its search went."""
    badges = []
    for position, name in enumerate(run.sources):
        if report := reports.get(position):
            state = words.source_state(report)
            if report.failed:
                tone = "error"
            else:
                tone = {"found": "done", "empty": "drop"}.get(report.state, "warning")
        elif run.status == "running":
            state, tone = "waiting", "running"
        else:
            state, tone = "no answer", "drop"
        badges.append(tag("span", f"{shorten(name, 40)}: {state}", css=f"rf-badge {tone}"))
    return tag("div", *badges, css="rf-sources")


def _funnel(outcome: Outcome) -> Html:
    """Return the funnel, which shows how many candidates are left after each stage."""
    finished = session.workspace().store.runs.stages(outcome.run.id)
    counts = funnel.survivors(outcome)
    if not outcome.run.candidate_count:
        counts |= {name: stage.surviving for name, stage in finished.items()}
    reads = outcome.policy.reading.max_pages or outcome.findings.readings
    shown = {"read": reads, "teach": outcome.unaided.at("teach").any()}
    stages = [name for name in funnel.STAGES if shown.get(name, True)]
    current = next((name for name in stages if name not in finished), None)
    whole = outcome.run.status == "done"  # an import, or a page read later, has no record of its stages
    kept = count(outcome, outcome.decisions.keep)
    steps = []
    names = _STAGE_NAMES | (_WHEN_ONLY_RANKED if outcome.only_ranks else {})
    for name in stages:
        reached = whole or name in finished or name == current
        if name not in finished:
            note = "so far" if reached and outcome.run.status == "running" else ""
        elif name == "judge" and not outcome.policy.has_judge:
            note = "no judge"
        else:
            note = f"{finished[name].seconds:.1f} s"
        if name == "decide" and (kept.by_people or kept.not_reviewed):
            note = str(kept)
        share = counts[name] / max(counts["gather"], 1) if reached else 0
        steps.append(
            tag(
                "li",
                tag("span", names[name]),
                tag("div", tag("b", f"{counts[name]:,}" if reached else "–"), tag("small", note)),
                tag("div", tag("i", style=f"width: {share:.1%}"), css="rf-bar"),
                css=f"rf-stage-{name}" + ("" if reached else " waiting"),
            )
        )
    return tag("ol", *steps, css="rf-funnel")


def _preview(outcome: Outcome, indexes: list[int]) -> Html:
    findings = outcome.findings
    rows: list[list[object]] = []
    for index in indexes:
        candidate = findings.candidates[index]
        decision = words.decision(outcome, outcome.decisions, index)
        title = markup.link(shorten(candidate.heading, 130), candidate.url)
        rows.append(
            [
                tag(
                    "div",
                    title,
                    tag(
                        "p",
                        words.origin(candidate, outcome.kind(index), new=outcome.novelty.stands_out(index)),
                        css="rf-small",
                    ),
                ),
                markup.score(findings.embedding_score(index)),
                words.score(findings, index),
                tag("span", decision, css=f"rf-badge {decision}"),
                shorten(_in_brief(outcome, index), 200),
            ]
        )
    return markup.grid(["Best candidates", "Embedding", "Score", "Decision", "Why"], rows, "rf-preview")


def _in_brief(outcome: Outcome, index: int) -> str:
    """Return a short reason for a candidate's decision.

    Where the score decided, this is the reason for the score, which says more than the threshold does.
    """
    findings = outcome.findings
    reasons = f"{words.sentence(findings.teaching(index).reason)} {findings.reason(index)}".strip()
    if reasons and outcome.decisions.cause(index).stage == "judge":
        return reasons
    return words.plainly(why(outcome, index))
