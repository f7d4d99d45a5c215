"""A certificate, with its downloads."""

import json

import streamlit as st

from rankfilter.audits import certify, report
from rankfilter.store.audits import Issued
from rankfilter.ui.shell import markup, session
from rankfilter.ui.shell.markup import tag


def show(certificate: Issued) -> None:
    values = certify.as_json(session.workspace(), certificate)
    with st.container(border=True, width=900):
        if withdrawn := values.get("withdrawn"):
            markup.notice("warning", f"Withdrawn. {withdrawn}")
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


def _bar(name: str, good: int, bad: int) -> markup.Html:
    return tag(
        "div",
        tag("p", tag("b", name), f": of 100 candidates, it hands on {good} worth keeping and {bad} others"),
        tag("div", tag("i", style=f"width: {good}%"), tag("i", style=f"width: {bad}%"), css="rf-bar"),
        css="rf-worth",
    )
