"""The list of criteria above the review table, and the dialog that changes them."""

import streamlit as st

from rankfilter.decisions import criteria, describe
from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain.columns import Cells, Column
from rankfilter.domain.records import Candidate, Question
from rankfilter.errors import RankfilterError
from rankfilter.pipeline import trial
from rankfilter.pipeline.run import MAX_QUESTION_CHARS
from rankfilter.review.questions import Wanted, check_wanted, save_wanted, wanted_by
from rankfilter.support.progress import silent
from rankfilter.support.text import digest, shorten
from rankfilter.ui.review import judge_rest
from rankfilter.ui.shell import access, markup, session
from rankfilter.ui.shell.markup import Html, tag
from rankfilter.ui.widgets import wanted_form
from rankfilter.ui.widgets.wanted_form import Typed

_EDITING = "editing the criteria"
_SHOWN, _WARNED = "criteria as shown", "criteria as warned of"


def button() -> None:
    """Draw the button that opens the Criteria dialog."""
    st.button("Criteria", icon=":material/rule:", on_click=_open)


def _open() -> None:
    _close()
    st.session_state[_EDITING] = True


def legend(outcome: Outcome) -> None:
    """Show each criterion with how the sources fared on it, and the rules that the question asks for."""
    rows: list[list[object]] = [
        [
            tag("b", f"C{number}"),
            each.criterion.name,
            f"{each.describe()} {criteria.how_checked(outcome, each.criterion, outcome.uncut.keep)}",
        ]
        for number, each in enumerate(criteria.counts(outcome), start=1)
    ]
    parts = []
    if rows:
        parts.append(tag("table", *(tag("tr", *(tag("td", cell) for cell in row)) for row in rows)))
    if rules := describe.wanted(outcome.policy.rules):
        parts.append(tag("p", f"Only sources {rules}.", css="rf-small"))
    if parts:
        markup.show(tag("div", *parts, css="rf-small rf-criteria"))


def show_dialog(outcome: Outcome) -> None:
    """Show the Criteria dialog, if the user has opened it."""
    if st.session_state.get(_EDITING):
        _dialog(outcome)


def _close() -> None:
    for key in (_EDITING, _SHOWN, _WARNED):
        st.session_state.pop(key, None)


@st.dialog("Criteria", width="large", on_dismiss=_close)
def _dialog(outcome: Outcome) -> None:
    workspace, run = session.workspace(), outcome.run
    question = workspace.store.questions.get(run.question.id)
    # A call may have given this run rules that its question lacks. Show them, or saving would lose them.
    latest = Typed.of(wanted_by(workspace.store, question)).over(Wanted.of(question, run.reviewed_policy))
    # Keep the values that the dialog opened with. New ones would change the keys, and discard what was typed.
    now = st.session_state.setdefault(_SHOWN, latest)
    key = f"criteria of {run.id} {digest(vars(now))}"
    left, right = st.columns(2, gap="medium")
    text = left.text_area(
        "What a source must meet",
        now.criteria,
        key=key,
        placeholder=wanted_form.CRITERIA_HELP,
        max_chars=MAX_QUESTION_CHARS,
        height=320,
    )
    with right:
        typed = wanted_form.further_inputs(key, text, now, Typed())
    # Both buttons are always drawn, so that typing and then clicking cannot move one from under the pointer.
    with st.container(horizontal=True, vertical_alignment="center"):
        tried = st.button(f"Try on {trial.RECORDS} records")
        saved = st.button("Save and check all", type="primary", disabled=not access.is_admin())
    try:
        wanted = typed.checked()
        asked = Question(question.id, run.question.text, wanted.criteria, question.demo, wanted.fields)
        if saved and st.session_state.setdefault(_WARNED, now) != latest:
            st.session_state[_WARNED] = latest
            raise RankfilterError(
                "These were changed elsewhere since you opened them, so nothing was saved. "
                "Close this to see the changes, or save again to replace them."
            )
        if saved:
            _save(outcome, question, wanted)
        cost = st.container()
        if tried and asked.columns:
            with st.spinner("Checking. Without an LLM, the first time also downloads a model of 380 MB."):
                markup.show(_tried(asked.columns, trial.try_out(workspace, outcome, asked, silent)))
        if asked.columns and asked.columns != run.question.columns:
            with cost:
                markup.small(f"{trial.cost(workspace, outcome, asked)} It makes a new run, with your labels.")
    except RankfilterError as error:
        markup.notice("error", str(error))
    if not access.is_admin():
        markup.small("Only an admin can change them.")


def _save(outcome: Outcome, question: Question, wanted: Wanted) -> None:
    """Save the question's criteria, fields and rules, and apply them to the run on screen.

    New rules apply to the run at once. New criteria or fields start a new run, since a run's columns never
    change.
    """
    store, run = session.workspace().store, outcome.run
    check_wanted(store, question, wanted, access.person())
    save_wanted(store, question.id, wanted, access.person())
    if (wanted.criteria, wanted.fields) != (run.question.criteria, run.question.fields):
        judge_rest.score_again(run)
    else:
        store.runs.set_reviewed_policy(run.id, run.reviewed_policy.changed(rules=wanted.rule_values))
    _close()
    st.rerun()


def _tried(columns: tuple[Column, ...], found: list[tuple[Candidate, Cells]]) -> Html:
    """Return a table of what a trial found, with a row for each candidate."""

    def shown(column: Column, cells: Cells) -> Html:
        if (cell := cells.get(column.key)) is None:
            return tag("span", "not checked")
        quote = f" “{shorten(cell.quote, 160)}”" if cell.quote else ""
        return tag("span", tag("b", cell.value or "not stated"), quote)

    rows: list[list[object]] = [
        [shorten(candidate.heading, 90), *(shown(column, cells) for column in columns)]
        for candidate, cells in found
    ]
    return markup.grid(["Source", *(shorten(column.name, 40) for column in columns)], rows, "rf-trial")
