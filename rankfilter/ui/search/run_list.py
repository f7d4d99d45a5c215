"""The lists of the user's questions and of one question's runs.

They hold runs from the app, the command line and Python alike.
"""

import streamlit as st

from rankfilter.decisions.counts import waiting
from rankfilter.decisions.snapshot import load
from rankfilter.domain.records import Run
from rankfilter.support.text import counted
from rankfilter.ui.search import starting
from rankfilter.ui.shell import markup, session
from rankfilter.ui.shell.markup import Html, tag
from rankfilter.ui.widgets import run_status, words

_AT_A_TIME = 10
_MOST_COUNTED = 20_000  # candidates; reading a larger run would hold up the page


def questions() -> None:
    """List the questions, each with its latest run."""
    store = session.workspace().store
    limit = st.session_state.setdefault("questions listed", _AT_A_TIME)
    runs = store.runs.last_of_each_question(limit + 1)
    st.subheader("Your questions", anchor=False)
    for run in runs[:limit]:
        with st.container(
            horizontal=True, vertical_alignment="center", border=True, key=f"question-{run.id}"
        ):
            markup.show(tag("p", tag("b", store.questions.get(run.question.id).name(160))), _facts(run))
            if run.candidate_count:
                session.link("review", _what_waits(run), ":material/checklist:", run=str(run.id))
            st.button("Open", key=f"open-{run.id}", on_click=session.open_run, args=(run.id,))
            if run.status != "running":
                starting.again_button(run, "listed")
    _more("questions listed", len(runs) > limit)


def of_question(current: int) -> None:
    """List the other runs of the question that the run `current` belongs to."""
    store = session.workspace().store
    limit = st.session_state.setdefault("runs listed", _AT_A_TIME)
    family = [store.runs.get(current).question.id]
    if runs := [run for run in store.runs.of_questions(family, limit + 2) if run.id != current]:
        with st.expander("Other runs of this question"):
            for run in runs[:limit]:
                with st.container(horizontal=True, vertical_alignment="center"):
                    st.button("Open", key=f"open-other-{run.id}", on_click=session.open_run, args=(run.id,))
                    markup.show(_facts(run))
            _more("runs listed", len(runs) > limit)


def _facts(run: Run) -> Html:
    facts = (
        f" Run {run.id} · {session.local_time(run.started_at)} · policy {run.policy_number}"
        f" · {counted(run.candidate_count, 'candidate')} · from {words.ORIGINS[run.origin]}"
    )
    return tag("p", run_status.status_badge(run), facts, css="rf-small")


def _what_waits(run: Run) -> str:
    """Return the text of a run's link to Review, with a count of what waits there if that is quick."""
    if run.candidate_count > _MOST_COUNTED or run.status == "running":
        return "Review"
    store = session.workspace().store
    return _counted(run.id, (run.revision, store.labels.last_id(run.question.id), store.questions.links()))


@st.cache_data(max_entries=200, show_spinner=False)
def _counted(run_id: int, version: object) -> str:
    """Return a phrase for how many candidates wait for review. `version` only serves as a cache key."""
    outcome = load(session.workspace().store, run_id).under()
    if not (due := waiting(outcome)).any():
        return "Nothing waits"
    text = f"{due.sum():,} to review"
    if outcome.novelty.is_repeat and (new := (due & outcome.novelty.new).sum()):
        text += f", {new:,} new"
    return text


def _more(key: str, there_are: bool) -> None:
    """Draw a "Show more" button, if there are more, that doubles the limit stored under `key`."""
    if there_are and st.button("Show more", type="tertiary", key=f"more {key}"):
        st.session_state[key] *= 2
        st.rerun()
