"""Making the thresholds on screen the ones that new runs use."""

from typing import Literal

import streamlit as st

from rankfilter.decisions.snapshot import Outcome
from rankfilter.decisions.standing import standing_for
from rankfilter.domain.policy import Policy
from rankfilter.review import policies
from rankfilter.ui.shell import access, markup, session

_LABEL, _ICON = "Save as policy", ":material/save:"


def show(outcome: Outcome) -> None:
    run, policy = outcome.run, outcome.policy
    number, active = session.workspace().store.policies.active()
    tuned, untouched = active.changed(**_thresholds(policy)), policy == run.reviewed_policy

    def save(chosen: Policy) -> None:
        policies.save_thresholds(session.workspace().store, run.id, chosen, access.person())

    kind: Literal["primary", "secondary"] = "secondary" if untouched else "primary"

    # Saving the run's whole policy unasked would undo what was changed in Settings since.
    if not access.is_admin():
        st.button(
            _LABEL, icon=_ICON, width="stretch", disabled=True, help="Only an admin can change the policy."
        )
    elif others := policy.differences(tuned):
        with st.popover(_LABEL, icon=_ICON, type=kind, width="stretch"):
            markup.small(f"This run also differs from the active policy in: {', '.join(others)}.")
            st.button("Save only the thresholds", on_click=save, args=(tuned,), disabled=tuned == active)
            st.button("Save all that is in use here", on_click=save, args=(policy,))
    else:
        st.button(
            _LABEL,
            icon=_ICON,
            type=kind,
            width="stretch",
            on_click=save,
            args=(policy,),
            disabled=policy == active,
        )

    if tuned == active:
        st.caption(f"New runs use this strictness too (policy {number}).")
    else:
        certified = standing_for(session.workspace().store, number)
        st.caption(
            ("This is the run's own strictness." if untouched else "You are only trying this.")
            + f" New runs use policy {number}, which needs a score of {active.min_score:g}"
            + f" and an embedding of {active.min_embedding:g}."
            + " Its certificate does not hold for other thresholds." * bool(certified)
        )
    offered = [_thresholds(policy)]
    for label, other in (
        ("Back to this run's thresholds", run.reviewed_policy),
        ("Try those that it ran with", run.policy),
        (f"Try those of policy {number}", active),
    ):
        if (values := _thresholds(other)) not in offered:
            offered.append(values)
            st.button(label, type="tertiary", on_click=session.choose, args=(run.id,), kwargs=values)


def _thresholds(policy: Policy) -> dict[str, float]:
    return {"min_embedding": policy.min_embedding, "min_score": policy.min_score}
