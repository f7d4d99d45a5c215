"""The line above the review table that says what the labels would now change.

Nothing in the table moves until the reviewer applies the lesson.
"""

import streamlit as st

from rankfilter.decisions.snapshot import Outcome
from rankfilter.review.relearning import Proposal, propose
from rankfilter.support.text import counted
from rankfilter.support.threads import BackgroundValue
from rankfilter.ui.shell import markup, session

_POLL_SECONDS = 1.0


@st.cache_resource(max_entries=4, show_spinner=False)
def _proposal(run_id: int, grouping: object) -> BackgroundValue[Proposal | None]:
    """Return the holder of a run's proposal, which all tabs share. The arguments are the cache's key."""
    return BackgroundValue(None)


def focus(run_id: int) -> list[int] | None:
    """Return the ids of the candidates that the table is narrowed to, or None if it is not narrowed."""
    return st.session_state.get(session.key(run_id, "focus"))


def show(outcome: Outcome) -> None:
    """Show the line, if the run's policy follows the latest lesson. Learning happens in the background."""
    run, store = outcome.run, session.workspace().store
    if run.reviewed_policy.learning.lesson != "latest":
        return
    proposal = _proposal(run.id, (run.candidate_count, outcome.grouping))
    basis = store.lessons.moment()

    def is_fresh() -> bool:
        return run.status != "done" or proposal.follow(basis, lambda: propose(store, outcome))

    @st.fragment(run_every=None if is_fresh() else _POLL_SECONDS)
    def line() -> None:
        # Its height is fixed, so that the rows below hold still.
        with st.container(
            horizontal=True, vertical_alignment="center", height=42, border=False, key="lesson"
        ):
            if focus(run.id) is not None and st.button("Show all rows", type="tertiary"):
                _narrow(run.id, None)
            if not is_fresh():
                markup.small("Learning from your labels…")
            elif proposal.failed:
                markup.small("The filter could not learn from your labels; the log says why.")
            elif proposal.value is None or run.status != "done":
                markup.small("Your labels also teach the filter. What they would change appears here.")
            else:
                _offer(outcome, proposal.value)

    line()


def _offer(outcome: Outcome, proposal: Proposal) -> None:
    """Say what the proposal would change, with buttons to see those rows and to apply it."""
    run, candidates = outcome.run, outcome.findings.candidates
    change = proposal.change(outcome)
    flips = [
        counted(len(rows), f"more {word}")
        for word, rows in (("drop", change.drops), ("keep", change.keeps))
        if len(rows)
    ]
    if flips:
        text = f"Your labels would now make {', '.join(flips)}."
    elif change.moved:
        text = f"Your labels would now move {counted(change.moved, 'score')}, and change no decision."
    else:
        text = "This run has all that your labels teach."
    asks = proposal.wanted and (change.moved or run.lesson)
    if asks:
        text += " To drop any, it needs labels from further down."
    markup.small(text)
    if asks and st.button(f"Label {len(proposal.wanted)} of those", type="tertiary"):
        _narrow(run.id, proposal.wanted)
    if flips and st.button("Show them", type="tertiary"):
        _narrow(run.id, [candidates[index].id for index in (*change.drops.tolist(), *change.keeps.tolist())])
    if (flips or change.moved) and st.button("Apply", key=f"apply lesson {proposal.lesson.number}"):
        proposal.apply(session.workspace().store, run)
        _narrow(run.id, None)


def _narrow(run_id: int, ids: list[int] | None) -> None:
    """Narrow the table to these candidates, or show all rows again if `ids` is None."""
    session.choose(run_id, focus=ids, page=1)
    st.rerun()
