"""Calibrate, step 3: the certificate."""

import streamlit as st

from rankfilter.audits import audit, certify
from rankfilter.ui.calibrate import auditing
from rankfilter.ui.shell import access, markup, session
from rankfilter.ui.widgets import certificates, judging


def show() -> None:
    workspace = session.workspace()
    if (progress := auditing.chosen_audit()) is None:
        markup.notice("info", "A certificate rests on an audit. Start one in step 2.")
        return
    if progress.missing:
        markup.notice("info", f"{progress.missing} Until then there is no number to give.")
        return
    terms, active = progress.audit, workspace.store.policies.active()[1]
    if not audit.serves(terms, active):
        markup.notice(
            "warning",
            "The active policy has another embedder, judge, rubric or lesson than this audit, "
            "or looser rules, so this certificate is not for it.",
        )
    elif active.rules != terms.policy.rules:
        markup.notice(
            "info", "The rules have been tightened since the audit, so the certificate is amended for them."
        )
    if not judging.offer_to_score(
        progress.pool.where(certify.audited(progress, active)),
        terms.policy.judge,
        f"audit {terms.id}",
        "The certificate needs them.",
        unasked=True,
    ):
        return
    basis = (terms.id, active, workspace.store.labels.last_id())
    certificate = session.remembered(
        "certificate", basis, lambda: certify.certify(workspace, progress, active)
    )
    certificates.show(certificate)
    policy = workspace.store.policies.get(certificate.policy_number)
    if policy == active:
        markup.notice("info", f"Policy {certificate.policy_number} is active: new runs use these thresholds.")
    elif policy.judge.is_imported:
        markup.small("These scores came from a file, so this policy cannot judge new runs.")
    else:
        markup.small(f"Applying it sets: {', '.join(policy.differences(active))}.")
        st.button(
            "Apply", type="primary", on_click=access.activate, args=(policy,), disabled=not access.is_admin()
        )
