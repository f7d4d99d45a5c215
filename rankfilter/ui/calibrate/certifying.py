"""Calibrate, step 3: the certificate."""

import json

import streamlit as st

from rankfilter.audits import audit, certify, report
from rankfilter.store.audits import Issued
from rankfilter.ui.calibrate import auditing
from rankfilter.ui.shell import access, markup, session
from rankfilter.ui.shell.markup import tag
from rankfilter.ui.widgets import judging


def show() -> None:
    workspace = session.workspace()
    if (progress := auditing.chosen_audit()) is None:
        markup.notice("info", "A certificate rests on an audit. Start one in step 2.")
        return
    if progress.missing:
        markup.notice("info", f"{progress.missing} Until then there is no number to give.")
        return
    terms, active = progress.audit, workspace.store.policies.active()[1]
    rules = terms.policy.rules
    if not audit.serves(terms, active):
        markup.notice(
            "warning",
            "The active policy has another embedder, judge or rubric than this audit, "
            "or looser rules, so this certificate is not for it.",
        )
    elif active.rules != rules:
        rules = active.rules
        markup.notice(
            "info", "The rules have been tightened since the audit, so the certificate is amended for them."
        )
    if not judging.offer_to_score(
        progress.pool.where(certify.audited(progress, rules)),
        terms.policy.judge,
        f"audit {terms.id}",
        "The certificate needs them.",
        unasked=True,
    ):
        return
    basis = (terms.id, rules, workspace.store.labels.last_id())
    certificate = session.remembered(
        "certificate", basis, lambda: certify.certify(workspace, progress, rules)
    )
    display(certificate)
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


def display(certificate: Issued) -> None:
    values = certify.as_json(session.workspace(), certificate)
    thresholds = (
        f"Embedding needed: {values['min_embedding'] or 'off'}."
        + f" Judge's score needed: {values['min_score'] or 'off'}." * (values["judge"] != "none")
    )
    with st.container(border=True, width=900):
        markup.show(
            tag("p", f"Certificate {certificate.number}" + " (amended)" * values["amended"], css="rf-small"),
            tag("h2", values["guarantee"]),
            *(
                tag("p", tag("b", f"{heading}. "), text, css="rf-statement")
                for heading, text in {"Thresholds": thresholds, **report.statements(values)}.items()
            ),
        )
        with st.container(horizontal=True):
            for label, content, ending in (
                ("Report", report.as_html(values), "html"),
                ("JSON", json.dumps(values, ensure_ascii=False, indent=2), "json"),
            ):
                name = f"certificate-{certificate.number}.{ending}"
                st.download_button(
                    label, content, name, key=name, on_click="ignore", icon=":material/download:"
                )
