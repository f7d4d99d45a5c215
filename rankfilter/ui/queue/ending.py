"""The final check of a review, as the Queue page shows it."""

import streamlit as st

from rankfilter.decisions.snapshot import Outcome
from rankfilter.review import final_check
from rankfilter.stats.final_check import TARGET
from rankfilter.support.text import counted
from rankfilter.ui.queue.deck import FINAL_CHECK
from rankfilter.ui.shell import access, markup, session
from rankfilter.ui.shell.markup import tag


def show(outcome: Outcome, *, ripe: bool) -> None:
    """Show the final check's progress or its result, and offer to start a check where one is of use.

    `ripe` is True if so few keeps seem to remain that a check is likely to pass.
    """
    store = session.workspace().store
    latest = next(iter(final_check.checks(store, outcome)), None)
    best = final_check.best(store, outcome)
    if latest and final_check.has_read_everything(outcome):
        markup.notice("info", final_check.conclusion(store, outcome))
        return
    if latest and len(latest.waiting):
        size = latest.attempt.size
        markup.show(tag("p", tag("b", "Final check: "), f"{size - len(latest.waiting):,} of {size:,} read"))
    if latest and latest.hangs_on_doubts:
        markup.small(
            f"It counts {counted(latest.doubts, 'unsure or disputed record')} as missed. Settle those in the "
            f"queues Unsure and Conflicts; if they are drops, it can still show {TARGET}%."
        )
        return
    if latest and len(latest.waiting):
        if latest.percent >= TARGET:
            return
        markup.small(
            f"It can no longer show {TARGET}%. Finish it for a lower figure, or read on and check again."
        )
    elif best:
        markup.notice("info" if best.passed else "warning", best.sentence)
        if best.passed:
            markup.small("You can stop, and quote this. It is in the brief too.")
            return
        markup.small(f"That is short of {TARGET}%. Read on among the likeliest keeps, and then check again.")
    if plan := final_check.plan(store, outcome):
        offer = (
            f"A final check reads {plan.size:,} of the {counted(plan.unread, 'unread record')}, "
            "drawn at random, and ends in an exact statement of your recall. "
        )
        if not ripe:
            offer += "It may well fall short now, and each attempt makes the next longer."
        markup.small(offer)
        st.button(
            "Start the final check",
            key=f"check-{outcome.run.id}-{plan.attempt}",
            type="primary" if ripe else "secondary",
            on_click=_start,
            args=(outcome, plan.attempt),
        )


def _start(outcome: Outcome, attempt: int) -> None:
    """Start the final check, and switch this tab to its queue."""
    final_check.start(session.workspace().store, outcome, attempt, access.reviewer())
    session.choose(outcome.run.id, queue=FINAL_CHECK)
