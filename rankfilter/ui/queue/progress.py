"""The panel beside the card, which shows how far the review has come."""

import altair as alt
import numpy as np
import pandas as pd
import streamlit as st

from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain.records import Label
from rankfilter.review import dealing, final_check
from rankfilter.stats import stopping
from rankfilter.stats.final_check import is_ripe
from rankfilter.support.arrays import Mask
from rankfilter.support.text import counted
from rankfilter.ui.queue import deck, ending
from rankfilter.ui.shell import access, markup, session
from rankfilter.ui.shell.markup import tag


def show(outcome: Outcome) -> None:
    """Show how many candidates are reviewed, a plot of the keeps found, and advice on when to stop."""
    is_keep, total = dealing.reviewed(outcome)
    labelled, keeps = len(is_keep), int(is_keep.sum())
    markup.show(
        tag(
            "p",
            tag("b", f"{labelled:,} of {total:,} reviewed"),
            f" · {keeps:,} kept or in doubt",
            css="rf-reviewed",
        )
    )
    if left_out := int(dealing.ineligible(outcome).sum()):
        markup.small(f"The queue leaves out {left_out:,} that your rules dropped. Review lists them.")
    if not labelled:
        markup.small("A plot of the keeps that you find appears here. The queue learns from each label.")
        return
    steps = np.unique(np.linspace(0, labelled, 200).astype(int))
    curve = pd.DataFrame({"Reviewed": steps, "Keeps found": np.append(0, np.cumsum(is_keep))[steps]})
    whole = alt.Axis(tickMinStep=1, format="d")
    st.altair_chart(
        alt.Chart(curve, height=200)
        .mark_line()
        .encode(alt.X("Reviewed", axis=whole), alt.Y("Keeps found", axis=whole))
    )
    estimate = stopping.remaining_keeps(is_keep, total)
    if labelled == total:
        markup.show(tag("p", _at_the_end(outcome)))
    elif not final_check.checks(session.workspace().store, outcome):  # a random sample breaks the trend
        markup.show(tag("p", _remaining(estimate)))
        if not deck.is_likeliest_first(outcome.run.id):
            markup.small("Only the queue of likeliest keeps can advise when to stop.")
        elif stopping.keeps_came_early(is_keep):
            markup.show(tag("p", _advice(is_keep, total)))
        else:
            markup.small("Advice on stopping appears once the keeps clearly thin out.")
    ending.show(outcome, ripe=bool(estimate and is_ripe(keeps, estimate[1])))


def _at_the_end(outcome: Outcome) -> str:
    """Return the text on what is left for this reviewer, once every candidate has somebody's label."""
    overlap = session.workspace().settings().team.overlap
    labels = outcome.standings.labels
    due = dealing.due_to(access.reviewer(), outcome, overlap, None, 0)
    if left := sum(map(due, range(len(labels)))):
        return f"Every candidate has a label, and {counted(left, 'still waits', 'still wait')} for yours too."
    if open_ := int((labels >= Label.UNSURE.value).sum()):
        return f"Every candidate has been reviewed. The queues Unsure and Conflicts have {open_:,} to settle."
    return "Every candidate has been reviewed."


def _remaining(estimate: tuple[int, int, int] | None) -> str:
    """Return a sentence on how many keeps are still unread, from a low, likeliest and high estimate."""
    if estimate is None:
        return "It is too early to tell how many keeps remain."
    low, likeliest, high = estimate
    return (
        f"About {counted(likeliest, 'keep remains', 'keeps remain')} unread; most likely {low:,} to {high:,}."
    )


def _advice(is_keep: Mask, total: int) -> str:
    """Return a sentence on whether the reviewer can stop, or how many more there are to read first."""
    if not (more := stopping.still_to_read(is_keep, total)):
        return (
            "You can probably stop: so few keeps have come lately that you have most likely found "
            f"{stopping.TARGET:.0%} of them."
        )
    return f"Keep going: a stop at {stopping.TARGET:.0%} of the keeps needs {more:,} more read without one."
