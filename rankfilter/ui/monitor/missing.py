"""The Monitor's view that explains why a source is missing from a run."""

from collections.abc import Sequence

import streamlit as st

from rankfilter.decisions.pool import Item
from rankfilter.decisions.snapshot import Outcome
from rankfilter.decisions.trace import trace
from rankfilter.domain.records import Run
from rankfilter.ui.shell import markup, session
from rankfilter.ui.shell.markup import Html, tag
from rankfilter.ui.widgets import words

_MOST_QUESTIONS = 1_000
_MOST_RUNS = 200


def show() -> None:
    """Ask for a run and a source, and say what became of that source in the run."""
    with st.container(horizontal=True):
        if not (runs := _runs_of_a_question()):
            return
        run = _pick(runs)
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


def _runs_of_a_question() -> list[Run]:
    """Draw the choice of question and return its runs, or return [] if no question has been run."""
    store = session.workspace().store
    listed = {each.question.id: each for each in store.questions.listed(_MOST_QUESTIONS) if each.runs}
    if not listed:
        markup.notice("info", "No question has been run yet.")
        return []
    id_ = st.selectbox("Question", list(listed), format_func=lambda id_: listed[id_].question.name(120))
    return store.runs.of_questions([id_])[:_MOST_RUNS]


def _pick(runs: Sequence[Run]) -> Run:
    """Draw the choice among the runs, and return the chosen one."""
    by_id = {run.id: run for run in runs}

    def describe(id_: int) -> str:
        return f"Run {id_}, {session.local_time(by_id[id_].started_at)}"

    return by_id[st.selectbox("Run", list(by_id), format_func=describe, width=270)]


def _source(outcome: Outcome, index: int) -> Html:
    return words.source(Item(outcome.run, outcome.findings.candidates[index], None))
