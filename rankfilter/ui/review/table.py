"""The review table, with its search, filter, sort and pages.

It is a component of our own because `st.data_editor` reports edits by row position, and loses one that a
rerun overtakes. Here an edit names its candidate, and travels through the outbox.
"""

import math
from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
import streamlit as st

from rankfilter.decisions import causes
from rankfilter.decisions.certificate_status import resting_on
from rankfilter.decisions.explain import unaided_why, why
from rankfilter.decisions.queries import first_queries
from rankfilter.decisions.score_parts import score_parts
from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain import addresses
from rankfilter.domain.label_state import ruling_of
from rankfilter.domain.policy import KINDS
from rankfilter.domain.records import Label
from rankfilter.review import listing
from rankfilter.review.dealing import is_hidden_from
from rankfilter.store.actions import place_of
from rankfilter.support.arrays import Indexes
from rankfilter.support.text import shorten
from rankfilter.ui.review import details, lesson, table_actions
from rankfilter.ui.shell import access, markup, outbox, session
from rankfilter.ui.widgets import words

PAGE_ROWS = 50
_VISIBLE_CHARS = 130  # of a snippet, in a row of usual width
_FLAGS = {Label.UNSURE: "unsure", Label.CONFLICT: "conflict"}
_PARTS: dict[str, Any] = {
    "html": markup.asset("review/table.html"),
    "css": markup.asset("review/table.css"),
    "js": "".join(
        map(
            markup.asset,
            (
                "shell/outbox.js",
                "widgets/history.js",
                "widgets/marks.js",
                "review/cells.js",
                "review/table.js",
            ),
        )
    ),
}


def show(outcome: Outcome, run_id: int) -> Indexes:
    """Show one page of the table, and return the indexes of the candidates on all of its pages.

    `run_id` names the open run.
    """
    search, only, kind, sort = _controls(outcome, run_id)
    focus = None
    if not outcome.whole:
        lesson.show(outcome)
        focus = lesson.focus(run_id)
    live = listing.select(outcome, only, sort, search, kind)
    if focus is not None:
        live = listing.among(outcome, sort, focus)
    run = outcome.run
    changes = (outcome.policy, outcome.grouping, run.lesson, run.status, run.candidate_count)
    view = (run_id, search, only, kind, sort, focus, *changes)
    order, stale = _steady(view, live)

    pages = max(math.ceil(len(order) / PAGE_ROWS), 1)
    page = min(max(session.choice(run_id, "page", 1, int), 1), pages)
    session.choose(run_id, page=page)
    start = (page - 1) * PAGE_ROWS
    shown = order[start : start + PAGE_ROWS].tolist()

    reviewer = access.reviewer()
    delivery = session.workspace().store.deliveries.of_run(run_id) if outcome.run.origin == "agent" else None
    given = delivery.given if delivery else frozenset()
    overlap = bool(session.workspace().settings().team.overlap)
    screening = session.workspace().store.questions.screening(outcome.run.question.id)
    labelled = [index for index in shown if index in outcome.standings.events]
    resting = resting_on(
        session.workspace().store, run.question.id, [outcome.findings.candidates[i] for i in labelled]
    )
    certified = {
        labelled[place]: f"Certificate {number} rests on this label" for place, number in resting.items()
    }
    found_by = session.remembered(
        "first queries", (run.id, changes), lambda: first_queries(session.workspace().store, outcome)
    )
    st.components.v2.component("rankfilter.table", **_PARTS)(
        key=outbox.TABLE_KEY,
        data={
            "receipt": outbox.receipt(),
            "running": run.status == "running",
            "view": [run_id, bool(outcome.whole), search, only, kind, sort, page],
            "rows": [_row(outcome, index, reviewer, given, overlap, certified, found_by) for index in shown],
            "range": f"{start + 1:,}–{start + len(shown):,} of {len(order):,}" if shown else "",
            "empty": listing.search_problem(search) or _empty_text(outcome),
            "total": len(order),
            "batch": st.session_state.get("last batch"),
            "stale": stale,
            "sort": listing.SORTS[sort],
            "reviewer": reviewer,
            "reasons": screening.reasons_with(run.question.criteria),
            "columns": _columns(outcome),
            "words": words.highlights(screening),
            "history": outbox.steps(place_of(run.id)),
        },
        on_outbox_change=lambda: None,
        on_open_change=lambda: details.open_candidate(_triggered("open")),
        on_many_change=lambda: table_actions.ask("label", _triggered("many")),
        on_block_change=lambda: table_actions.ask("block", _triggered("block")),
        on_sort_change=lambda: _sort_by(run_id, _triggered("sort"), sort),
        on_refresh_change=lambda: st.session_state.pop("listed", None),
    )
    if pages > 1:
        key = f"pages of {run_id} at {page}"
        st.pagination(
            pages, default=page, key=key, on_change=lambda: session.choose(run_id, page=st.session_state[key])
        )
    return order


def _controls(outcome: Outcome, run_id: int) -> tuple[str, str, str, str]:
    """Draw the controls above the table, and return the search text, filter, kind and sort."""

    def options(name: str) -> dict[str, Any]:
        return {
            "key": session.key(run_id, name),
            "on_change": lambda: session.choose(run_id, page=1, focus=None),
            "label_visibility": "collapsed",
            "persist_state": "session",
        }

    def pick(label: str, name: str, choices: Collection[str], width: int = 215) -> str:
        names = list(choices)
        session.choice(run_id, name, names[0], lambda text: names[names.index(text)])
        return str(st.selectbox(label, names, width=width, **options(name)))

    with st.container(horizontal=True):
        session.choice(run_id, "search", "", str)
        hint = "Search for words, or as in: trial* NOT protocol"
        search = st.text_input("Search", type="search", placeholder=hint, **options("search"))
        return (
            search or "",
            pick("Show", "show", listing.filters(outcome)),
            pick("Kind", "kind", (listing.ANY_KIND, *KINDS), 150),
            pick("Sort", "sort", listing.SORTS),
        )


def _steady(view: object, live: Indexes) -> tuple[Indexes, bool]:
    """Return the order of rows to show, and True if that order is out of date.

    The order changes only when the reviewer changes the view. Otherwise a row that an edit removes from a
    filter would slide the next one under the pointer, and the next page would skip as many rows as were
    labelled on this one.
    """
    listed_view, order = st.session_state.get("listed", (None, live))
    if listed_view != view or not len(order):
        order = live
    st.session_state["listed"] = (view, order)
    return order, not np.array_equal(order, live)


def _triggered(name: str) -> Any:
    """Return the value that the table's component sent with the event of this name."""
    return st.session_state[outbox.TABLE_KEY].get(name)


def _sort_by(run_id: int, column: str | None, current: str) -> None:
    """Sort by the column whose heading was clicked. A second click switches to its other sort."""
    if column in listing.COLUMN_SORTS:
        first, second = listing.COLUMN_SORTS[column]
        session.choose(run_id, sort=second if current == first else first, page=1)


def _empty_text(outcome: Outcome) -> str:
    if outcome.findings.candidates:
        return "No candidate matches. Clear the search, or show all candidates."
    return (
        "Candidates will appear here." if outcome.run.status == "running" else "This run has no candidates."
    )


def _columns(outcome: Outcome) -> list[dict[str, object]]:
    return [
        {
            "key": column.key,
            "heading": f"C{number}" if column.is_criterion else column.name,
            "name": f"{column.name}: {column.description}" if column.description else column.name,
            "criterion": column.is_criterion,
        }
        for number, column in enumerate(outcome.run.question.columns, start=1)
    ]


def _cells(outcome: Outcome, index: int, *, hidden: bool) -> dict[str, object]:
    """Return the filter's cell in each column, with any correction beside it."""
    cells = outcome.findings.cells(index)
    found: dict[str, object] = {}
    for column in outcome.run.question.columns:
        cell, correction = cells.get(column.key), outcome.corrections.standing.get(index, {}).get(column.key)
        if correction and hidden and correction.reviewer != access.reviewer():
            correction = None
        found[column.key] = {
            "own": cell and {"value": cell.value, "quote": cell.quote, "by": cell.by},
            "corrected": correction.value if correction else "",
            "reviewer": correction.reviewer if correction else "",
        }
    return found


def _row(
    outcome: Outcome,
    index: int,
    reviewer: str,
    given: Collection[int],
    overlap: bool,
    certified: Mapping[int, str],
    found_by: Mapping[int, str],
) -> dict[str, Any]:
    """Return what the table's component needs to draw one candidate."""
    findings, standings = outcome.findings, outcome.standings
    candidate = findings.candidates[index]
    own = standings.own(index, reviewer)
    page = findings.reading(index)
    events = standings.events.get(index, ())
    others = [event for event in events if event is not own and (event.label or event.note or event.pin)]
    hidden = overlap and is_hidden_from(reviewer, events)
    decisions = outcome.unaided if hidden else outcome.decisions
    ruling = ruling_of(events)
    given_label = ruling if ruling and ruling.reviewer == reviewer else own
    flag = "override" if outcome.overridden[index] else _FLAGS.get(Label(standings.labels[index]), "")
    judgment = findings.judgment(index)
    reason = findings.reason(index)
    source = ""
    if judgment and judgment.parts:  # the judgments of relevance and of the source are shown separately
        source, reason = judgment.parts.source, judgment.reason
        if not source and findings.purpose == "evidence" and judgment.exact != judgment.parts.relevance:
            source = "No known publisher." if candidate.domain else ""
    if judgment and judgment.served_by and outcome.run.policy.judge.second:
        reason = f"{judgment.served_by}: {reason}"
    snippet = shorten(candidate.snippet, 300)
    reason = words.without_repeating(reason, snippet[:_VISIBLE_CHARS])
    notes = [words.HIDDEN] if hidden else [certified.get(index, ""), words.reviews(others)]
    if query := found_by.get(candidate.id):
        notes.append(f"Found by “{query}”")
    origin = (
        words.origin(candidate._replace(retracted=False)),  # the flags already show a retraction
        words.language(findings.closeness_of(index).language),
        "given to the agent" if candidate.id in given else "",
        "page read" if page and not page.problem else "",
    )
    return {
        "id": candidate.id,
        "title": shorten(candidate.heading, 300),
        "domain": candidate.domain,
        "blockable": bool(candidate.domain)
        and not outcome.whole
        and outcome.decisions.cause(index) is not causes.BLOCKED,
        "kind": "" if outcome.kind(index) == "unknown" else outcome.kind(index),
        "link": addresses.link(candidate.url),
        "origin": " · ".join(filter(None, origin)),
        "snippet": snippet if candidate.title else "",
        "embedding": findings.embedding_score(index),
        "judge": findings.judge_score(index),
        "score": words.score(findings, index),
        "parts": " · ".join(filter(None, (score_parts(findings, index), source))),
        "reason": reason,
        "flags": " · ".join(findings.flags(index)),
        "decision": words.decision(outcome, decisions, index),
        "unaided": outcome.unaided.word(index),
        "why": words.plainly((unaided_why if hidden else why)(outcome, index)),
        "flag": "" if hidden else flag,
        "label": (given_label.label or "") if given_label else "",
        "drop_reason": given_label.drop_reason if given_label else "",
        "note": own.note if own else "",
        "pin": own.pin if own else "",
        "cells": _cells(outcome, index, hidden=hidden),
        "new": outcome.novelty.stands_out(index),
        "others": " · ".join(filter(None, notes)),
    }
