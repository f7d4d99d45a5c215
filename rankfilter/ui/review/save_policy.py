"""Saving the thresholds and rules that are being tried, and saying which policy the question has."""

import streamlit as st

from rankfilter.decisions.calibration import calibration
from rankfilter.decisions.choosing import choose_policy, has_own_policy, next_policy
from rankfilter.decisions.describe import changes_in_words
from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain.records import Run
from rankfilter.review import policies
from rankfilter.ui.shell import access, markup, session
from rankfilter.ui.widgets import certificates, forms


def show(outcome: Outcome) -> None:
    """Draw the button that saves the policy, and say which policy applies and whether it is certified."""
    store = session.workspace().store
    run, tried = outcome.run, outcome.policy
    is_trying = tried != run.reviewed_policy
    for_all = forms.is_for_all(run, "save for")
    st.button(
        "Save as policy",
        icon=":material/save:",
        type="primary" if is_trying else "secondary",
        width="stretch",
        disabled=not (access.is_admin() and policies.unsaved_values(store, run, tried, for_all=for_all)),
        help=None if access.is_admin() else "Only an admin can change the policy.",
        on_click=_save,
        args=(outcome, for_all),
    )
    if is_trying:
        st.caption("You are only trying this.")
        st.button("Back to what is saved", type="tertiary", on_click=_stop_trying, args=(run,))
    with st.container(key="policy-in-force"):
        _question_policy(run)
        if run.status == "done":
            _run_policy(run)
    if run.status == "done" and not is_trying:
        basis = (
            run,
            outcome.standings.last_id,
            outcome.corrections.last_id,
            outcome.grouping,
            store.audits.certificate_count(),
        )
        found = session.remembered("calibration", basis, lambda: calibration(store, outcome))
        certificates.status(found)


def _save(outcome: Outcome, for_all: bool) -> None:
    policies.save(session.workspace().store, outcome.run, outcome.policy, access.person(), for_all=for_all)
    forms.reset_reach(outcome.run, "save for")


def _stop_trying(run: Run) -> None:
    """Set the controls back to the run's saved thresholds and rules."""
    saved = run.reviewed_policy
    session.choose(
        run.id,
        min_embedding=saved.min_embedding,
        min_score=saved.min_score,
        max_age_days=saved.rules.max_age_days,
        min_snippet_chars=saved.rules.min_snippet_chars,
        blocked_kinds=list(saved.rules.blocked_kinds),
    )


def _question_policy(run: Run) -> None:
    """Say whether the question has its own policy or the shared one."""
    store = session.workspace().store
    number, active = store.policies.active()
    usual = choose_policy(store, None, scholarly=run.scholarly)
    if has_own_policy(store, run.question.id):
        changes = "; ".join(changes_in_words(next_policy(store, run), usual))
        detail = f": {changes}" if changes else ""
        markup.small(f"This question has its own policy{detail}.")
        st.button(
            "Go back to the shared policy",
            type="tertiary",
            disabled=not access.is_admin(),
            on_click=lambda: policies.go_back(store, run, access.person()),
        )
    elif usual != active and not usual.min_score:
        markup.small(
            f"This question has the shared policy ({number}). Its records are scholarly, so they are only "
            "ranked until you set a strictness."
        )
    else:
        markup.small(f"This question has the shared policy ({number}).")


def _run_policy(run: Run) -> None:
    """Say how the run's policy differs from its question's, and offer to bring it up to date.

    A run keeps its policy until somebody asks for that, however the policies have changed since.
    """
    store = session.workspace().store
    if changes := changes_in_words(run.reviewed_policy, policies.caught_up(store, run)):
        markup.small(f"This run differs from it: {'; '.join(changes)}.")
        st.button(
            "Use the question's policy here",
            type="tertiary",
            disabled=not access.is_admin(),
            on_click=lambda: policies.catch_up(store, run, access.person()),
        )
