"""A candidate's page: what was taken from it, and its text with the quotes marked."""

import streamlit as st

from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain import addresses
from rankfilter.domain.records import Reading
from rankfilter.pipeline.read import read_pages
from rankfilter.ui.shell import markup, session
from rankfilter.ui.shell.markup import Html, tag


def show(outcome: Outcome, index: int) -> None:
    candidate, page = outcome.findings.candidates[index], outcome.findings.reading(index)
    if not addresses.link(candidate.url):
        return
    with st.container():
        if page:
            markup.show(tag("h4", "Its page"), *_findings(page))
            if text := session.workspace().store.candidates.page(candidate.id).text:
                with st.expander("The page's text, with the quotes marked"):
                    spans = [(q.start, q.start + len(q.text)) for q in page.quotes if q.start is not None]
                    markup.show(tag("p", *markup.marked(text, spans), css="rf-text rf-page"))
        if (not page or page.problem) and st.button("Read this page", icon=":material/article:"):
            with st.spinner("Reading the page"):
                read_pages(session.workspace(), outcome.run_of(candidate), [candidate])
            st.rerun()


def _findings(page: Reading) -> list[Html]:
    if page.problem:
        return [tag("p", f"It was not read: {page.problem}.")]
    verdict = {True: "Useful", False: "Not useful", None: "Its passages closest to the question"}[page.useful]
    facts = (page.url, page.date, page.served_by and f"read by {page.served_by}")
    parts = [
        tag("p", tag("b", f"{verdict}. "), page.reason),
        tag("p", " · ".join(filter(None, facts)), css="rf-small"),
    ]
    if page.useful:
        parts.append(tag("p", page.extract, css="rf-text"))
        if not page.found_quotes:
            parts.append(
                tag(
                    "p",
                    "No quote supports this extract, so it is left out of the context.",
                    css="rf-notice warning",
                )
            )
    absent = tag("span", "not in the page", css="rf-badge error")
    return parts + [
        tag("blockquote", *[absent, " "] * (quote.start is None), quote.text) for quote in page.quotes
    ]
