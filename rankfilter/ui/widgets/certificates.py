"""Showing a certificate with its downloads, and what it means for one run."""

import json

import streamlit as st

from rankfilter.audits import audit, certify, report
from rankfilter.decisions.calibration import Calibration
from rankfilter.store.audits import Issued
from rankfilter.support.progress import silent
from rankfilter.ui.shell import access, markup, session
from rankfilter.ui.shell.markup import tag
from rankfilter.ui.widgets import calibrate_steps


def show(certificate: Issued) -> None:
    """Show a certificate's guarantee, chart, fine print and downloads."""
    values = certify.as_json(session.workspace(), certificate)
    with st.container(border=True, width=900):
        if withdrawn := values.get("withdrawn"):
            markup.notice("warning", f"Withdrawn. {withdrawn}")
        elif outdated := values.get("outdated"):
            markup.notice("warning", outdated)
        markup.show(
            tag("p", f"Certificate {certificate.number}", css="rf-small"),
            tag("h2", tag("s", values["guarantee"]) if withdrawn else values["guarantee"]),
            tag("p", report.worth(values), css="rf-statement"),
            *(_bar(*each) for each in report.bars(values)),
        )
        if advice := report.small_gain(values):
            markup.notice("warning", advice)
        fine_print = (
            tag("p", tag("b", f"{heading}. "), text, css="rf-statement")
            for heading, text in report.statements(values).items()
        )
        markup.show(tag("details", tag("summary", "The fine print"), *fine_print))
        with st.container(horizontal=True):
            for label, content, ending in (
                ("Report", report.as_html(values), "html"),
                ("JSON", json.dumps(values, ensure_ascii=False, indent=2), "json"),
            ):
                name = f"certificate-{certificate.number}.{ending}"
                st.download_button(
                    label, content, name, key=name, on_click="ignore", icon=":material/download:"
                )


def status(found: Calibration) -> None:
    """Say whether a run is certified. If a new certificate would make it so, offer that."""
    issued = found.certificate
    if found.promise and issued:
        badge = tag("span", "Certified", css="rf-badge keep")
        markup.show(tag("p", badge, " ", issued.body["guarantee"], css="rf-small"))
    elif found.is_surprising:
        markup.notice("warning", found.caveat)
    elif found.caveat:
        markup.small(found.caveat)
    if found.can_be_renewed and issued and st.button("Certify again", icon=":material/verified:"):
        workspace = session.workspace()
        try:
            with st.spinner("Scoring"):
                renewed = audit.renew(
                    workspace, workspace.store.audits.get(issued.audit_id), access.reviewer(), silent
                )
        except audit.Missing as missing:
            markup.notice("warning", str(missing))
        else:
            calibrate_steps.go_to(renewed, calibrate_steps.CERTIFICATE)


def _bar(name: str, good: int, bad: int) -> markup.Html:
    return tag(
        "div",
        tag("p", tag("b", name), f": of 100 candidates, it hands on {good} worth keeping and {bad} others"),
        tag("div", tag("i", style=f"width: {good}%"), tag("i", style=f"width: {bad}%"), css="rf-bar"),
        css="rf-worth",
    )
