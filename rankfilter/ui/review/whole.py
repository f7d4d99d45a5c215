"""The switch between one run and its whole question, and the side panel for the whole question."""

import streamlit as st

from rankfilter.decisions.explain import all_warnings
from rankfilter.decisions.queries import yields
from rankfilter.decisions.snapshot import Outcome
from rankfilter.decisions.whole import runs_with_sources
from rankfilter.domain.records import Run
from rankfilter.ui.review import tuning
from rankfilter.ui.shell import markup, session

_LISTED = 20


def is_chosen(run: Run) -> bool:
    """Return True if this tab asks for the whole question, and more than one of its runs has sources."""
    return session.choice(run.id, "whole", False, lambda text: text == "True") and _run_count(run) > 1


def switch(run: Run) -> None:
    """Draw the toggle for the whole question, if more than one of its runs has sources."""
    if (count := _run_count(run)) > 1:
        st.toggle(
            f"All {count:,} runs together",
            key=session.key(run.id, "whole"),
            help="The whole question: every source once, in the table, the brief and the PRISMA diagram.",
            persist_state="session",
        )


def show(outcome: Outcome) -> None:
    """Show the whole question's totals, what each query added, and any warnings."""
    markup.show(tuning.tally(outcome))
    for each in yields(session.workspace().store, outcome)[-_LISTED:]:
        markup.small(each.describe())
    markup.small("This goes by the question's saved strictness and rules. To change them, show one run.")
    for warning in all_warnings(outcome)[:_LISTED]:
        markup.small(warning)


def _run_count(run: Run) -> int:
    return len(runs_with_sources(session.workspace().store, run.question.id))
