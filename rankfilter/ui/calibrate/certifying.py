"""The last part of the Certify step, which shows an audit's certificate and offers to apply it."""

from functools import partial

import streamlit as st

from rankfilter.audits import applying, audit, certify
from rankfilter.decisions.audit_state import AuditState
from rankfilter.decisions.certificate_status import standing
from rankfilter.domain.policy import Policy
from rankfilter.pipeline import forecast
from rankfilter.store.audits import Issued
from rankfilter.support.text import counted
from rankfilter.ui.calibrate import auditing
from rankfilter.ui.shell import access, markup, session, tasks
from rankfilter.ui.shell.markup import tag
from rankfilter.ui.widgets import calibrate_steps, certificates, judging


def show() -> None:
    """Show the chosen audit's certificate, and any of its certificates that were withdrawn."""
    if (state := auditing.chosen_audit()) is None:
        return
    store = session.workspace().store
    with st.container():
        try:
            _certificate(state)
        except audit.Missing as missing:
            markup.notice("info", f"{missing} Until then there is no number to give.")
            if state.due:
                calibrate_steps.button("Go on with the audit", calibrate_steps.AUDIT)
    for issued in store.audits.certificates(state.audit.id):
        if standing(store, issued).withdrawn:
            with st.expander(f"Certificate {issued.number} is withdrawn", width=900):
                certificates.show(issued)


def _certificate(state: AuditState) -> None:
    """Issue and show the audit's certificate, once the candidates that it needs have scores.

    Warn if the audit is outdated, or is not for the policy in use. Raise Missing if the audit cannot give a
    certificate.
    """
    workspace = session.workspace()
    store = workspace.store
    audited = state.audit.policy
    active = audit.policy_for(store, state.pool, state.audit.terms)
    if state.missing:
        raise audit.Missing(state.missing)
    if changed := audit.outdated(store, state):
        markup.notice("warning", changed)
    if active.rules != audited.rules and active.rules.as_tight_as(audited.rules):
        markup.notice("warning", audit.TIGHTENED.format(state.audit.id))
    elif not audit.serves(state.audit, active) and not audited.judge.is_imported:
        markup.notice(
            "warning",
            "The policy in use has other rules, or another embedder, judge, rubric or lesson than this "
            "audit, so this certificate is not for it.",
        )
    needed = state.pool.at(certify.to_be_scored(state))
    name = f"audit {state.audit.id}"
    if not judging.offer_to_score(
        needed, audited.judge, name, "The certificate needs them.", unasked=True, noun="candidate"
    ):
        return
    certificate = certify.certify(workspace, state)
    certificates.show(certificate)
    _offer_to_apply(state, certificate, active)
    calibrate_steps.button("Lock it in", calibrate_steps.LOCK_IN, primary=False)


def _offer_to_apply(state: AuditState, certificate: Issued, in_use: Policy) -> None:
    """Say what applying the certificate would change and offer to do it, or say that it is applied."""
    workspace = session.workspace()
    task = f"applying certificate {certificate.number}"
    policy = workspace.store.policies.get(certificate.policy_number)
    runs = state.pool.runs
    if policy.judge.is_imported:
        markup.small("These scores came from a file, so this policy cannot judge new runs.")
        return
    if tasks.watch(task):
        return
    is_for_all = state.audit.terms.by_question
    if applying.is_applied(workspace.store, certificate, runs):
        if is_for_all:
            markup.small("It is applied: new runs use this policy.")
            session.link("search", "Ask a question", ":material/search:")
        else:
            [latest] = workspace.store.runs.of_questions([runs[0].question.id], 1)
            markup.small("It is applied: the audited results are filtered as certified.")
            session.link("review", "See them in Review", ":material/checklist:", run=str(latest.id))
        return
    if is_for_all:
        markup.small("Once you apply it, all questions use this policy, unless they have their own.")
    else:
        markup.small(
            f"Applying it filters these results at once, and later runs of their "
            f"{counted(len(state.pool.by_question), 'question')}. Other questions stay as they are."
        )
        if policy.judge.asks_an_llm and len(lacking := state.pool.unjudged(workspace.store, policy.judge)):
            usage = forecast.of_stored(workspace, policy.judge, lacking.by_run())
            markup.small(f"Judging those that have no score yet takes up to {usage.describe()}.")
    if in_use.learning.lesson == "latest":
        markup.small(applying.about_learning(policy, for_all=is_for_all))
    if changes := policy.differences(in_use):
        markup.show(tag("details", tag("summary", "What changes"), tag("p", ", ".join(changes))))
    if st.button("Apply", key=f"apply-{certificate.number}", type="primary", disabled=not access.is_admin()):
        tasks.start(task, partial(applying.apply, workspace, certificate, access.person()))
