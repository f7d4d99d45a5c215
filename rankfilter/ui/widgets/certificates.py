"""A certificate, with its downloads."""

import json

import streamlit as st

from rankfilter.audits import certify, report
from rankfilter.store.audits import Issued
from rankfilter.ui.shell import markup, session
from rankfilter.ui.shell.markup import tag


def show(certificate: Issued) -> None:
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
