"""The Monitor's answers about single runs: why a source is missing, and how two runs differ."""

from collections.abc import Sequence

import streamlit as st

from rankfilter.decisions.explain import why
from rankfilter.decisions.pool import Item
from rankfilter.decisions.snapshot import Outcome
from rankfilter.decisions.trace import trace
from rankfilter.domain.records import Run
from rankfilter.monitor.two_runs import difference
from rankfilter.support.text import counted
from rankfilter.ui.shell import markup, session
from rankfilter.ui.shell.markup import Html, tag
from rankfilter.ui.widgets import words

_QUESTIONS, _RUNS, _LISTED = 1_000, 200, 50


def missing_source() -> None:
    with st.container(horizontal=True):
        if not (runs := _runs_of_a_question(at_least=1)):
            return
        run = _pick("Run", runs, 0)
    wanted = st.text_input(
        "Address, site, DOI or words of the title", max_chars=2_000, placeholder="Paste it, and press Enter"
    )
    if not wanted.strip():
        return
    outcome = session.snapshot(run.id).under()
    for found in trace(session.workspace().store, outcome, wanted):
        if found.index is None:
            markup.notice(
                "warning", f"{found.fate} “Add a source” in Review shows how it would have been scored."
            )
        else:
            with st.container(border=True):
                markup.show(
                    _source(outcome, found.index), tag("p", words.plainly(found.fate), css="rf-statement")
                )


def two_runs() -> None:
    with st.container(horizontal=True):
        if not (runs := _runs_of_a_question(at_least=2)):
            return
        first, second = _pick("From", runs, 1), _pick("To", runs, 0)
    old, new = (session.snapshot(run.id).under() for run in (first, second))
    found = difference(old, new)
    changes = ", ".join(new.policy.differences(old.policy))
    markup.show(
        tag("p", tag("b", f"{counted(found.same, 'source has', 'sources have')} the same decision in both.")),
        tag("p", f"The policy changed: {changes}." if changes else "The policy is the same.", css="rf-small"),
        *(tag("p", f"Run {run.id} asked {_answers(run)}.", css="rf-small") for run in (first, second)),
    )
    one, other = f"Run {first.id}", f"Run {second.id}"
    _listing(
        f"{len(found.changed):,} decided differently",
        [one, other],
        [[_source(new, j), _fate(old, i), _fate(new, j)] for i, j in found.changed[:_LISTED]],
    )
    for outcome, indexes, name in ((old, found.gone, one), (new, found.added, other)):
        kept = int(outcome.decisions.keep[indexes].sum())
        _listing(
            f"{len(indexes):,} only in {name.lower()}, {kept:,} of them kept",
            [name],
            [[_source(outcome, index), _fate(outcome, index)] for index in indexes[:_LISTED]],
        )


def _runs_of_a_question(at_least: int) -> list[Run]:
    store = session.workspace().store
    listed = {each.question.id: each for each in store.questions.listed(_QUESTIONS) if each.runs >= at_least}
    if not listed:
        markup.notice("info", "No question has been run " + ("yet." if at_least == 1 else "twice yet."))
        return []
    id_ = st.selectbox("Question", list(listed), format_func=lambda id_: listed[id_].question.name(120))
    return store.runs.of_questions([id_])[:_RUNS]


def _pick(label: str, runs: Sequence[Run], place: int) -> Run:
    by_id = {run.id: run for run in runs}

    def describe(id_: int) -> str:
        return f"Run {id_}, {session.local_time(by_id[id_].started_at)}"

    return by_id[st.selectbox(label, list(by_id), place, describe, width=270)]


def _answers(run: Run) -> str:
    reports = session.workspace().store.runs.source_reports(run.id).values()
    return ", ".join(f"{report.name} ({words.source_state(report)})" for report in reports) or "nothing"


def _source(outcome: Outcome, index: int) -> Html:
    return words.source(Item(outcome.run, outcome.findings.candidates[index], None))


def _fate(outcome: Outcome, index: int) -> Html:
    decision = outcome.decisions.word(index)
    return tag(
        "span", tag("span", decision, css=f"rf-badge {decision}"), " ", words.plainly(why(outcome, index))
    )


def _listing(heading: str, columns: list[str], rows: list[list[object]]) -> None:
    if rows:
        st.subheader(heading, anchor=False)
        markup.show(
            markup.grid(
                [f"The best {_LISTED}" if len(rows) == _LISTED else "Source", *columns], rows, "rf-preview"
            )
        )
