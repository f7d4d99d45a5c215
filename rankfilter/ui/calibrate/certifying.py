"""Calibrate, step 3: the certificate, and any of this audit's that were withdrawn."""

import streamlit as st

from rankfilter.audits import audit, certify
from rankfilter.decisions.audit_state import AuditState
from rankfilter.decisions.standing import standing
from rankfilter.ui.calibrate import auditing
from rankfilter.ui.shell import access, markup, session
from rankfilter.ui.shell.markup import tag
from rankfilter.ui.widgets import certificates, judging


def show() -> None:
    if (state := auditing.chosen_audit()) is None:
        return
    store = session.workspace().store
    with st.container():
        try:
            _certificate(state)
        except audit.Missing as missing:
            markup.notice("info", f"{missing} Until then there is no number to give.")
    for issued in store.audits.certificates(state.audit.id):
        if standing(store, issued).withdrawn:
            with st.expander(f"Certificate {issued.number} is withdrawn", width=900):
                certificates.show(issued)


def _certificate(state: AuditState) -> None:
    workspace, audited = session.workspace(), state.audit.policy
    store, active = workspace.store, workspace.store.policies.active()[1]
    if state.missing:
        raise audit.Missing(state.missing)
    if changed := audit.outdated(store, state):
        markup.notice("warning", changed)
    if active.rules != audited.rules and active.rules.as_tight_as(audited.rules):
        markup.notice("warning", audit.TIGHTENED.format(state.audit.id))
    elif not audit.serves(state.audit, active) and not audited.judge.is_imported:
        markup.notice(
            "warning",
            "The active policy has other rules, or another embedder, judge, rubric or lesson than this "
            "audit, so this certificate is not for it.",
        )
    scored, name = state.pool.at(certify.to_be_scored(state)), f"audit {state.audit.id}"
    if not judging.offer_to_score(
        scored, audited.judge, name, "The certificate needs them.", unasked=True, noun="candidate"
    ):
        return
    certificate = certify.certify(workspace, state)
    certificates.show(certificate)
    policy = store.policies.get(certificate.policy_number)
    if policy == active:
        markup.notice("info", f"Policy {certificate.policy_number} is active: new runs use it.")
        session.link("search", "Ask a question", ":material/search:")
    elif policy.judge.is_imported:
        markup.small("These scores came from a file, so this policy cannot judge new runs.")
    else:
        markup.small("Once you apply it, new runs use this policy, in the app and from programs.")
        markup.show(
            tag("details", tag("summary", "What changes"), tag("p", ", ".join(policy.differences(active))))
        )
        st.button(
            "Apply",
            key=f"apply-{certificate.number}",
            type="primary",
            on_click=access.activate,
            args=(policy,),
            disabled=not access.is_admin(),
        )
