"""The dialog that shows one candidate in full: its text, its duplicates and its label history."""

import streamlit as st

from rankfilter.decisions.explain import unaided_why, why
from rankfilter.decisions.score_parts import score_parts
from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain import addresses
from rankfilter.domain.records import Reading
from rankfilter.pipeline.read import read_pages
from rankfilter.review.by_hand import can_remove, remove_source
from rankfilter.review.dealing import is_hidden_from
from rankfilter.ui.review import group
from rankfilter.ui.shell import access, markup, session
from rankfilter.ui.shell.markup import Html, tag
from rankfilter.ui.widgets import words
from rankfilter.ui.widgets.history import history_table


def open_candidate(candidate_id: int | None, message: str = "") -> None:
    """Choose the candidate that the dialog shows, with a message above it. None closes the dialog."""
    st.session_state.update({"opened": candidate_id, "opened because": message})


def show(outcome: Outcome) -> None:
    """Show the dialog for the candidate that was opened, or that the address names, if there is one."""
    if (linked := st.query_params.get("candidate", "")).isdecimal():
        open_candidate(int(linked))
    if (index := outcome.findings.places.get(st.session_state.get("opened") or 0)) is not None:
        _dialog(outcome, index)


@st.dialog("Source", width="large", on_dismiss=lambda: open_candidate(None))
def _dialog(outcome: Outcome, index: int) -> None:
    store, findings = session.workspace().store, outcome.findings
    candidate = findings.candidates[index]
    judgment = findings.judgment(index)
    hidden = session.workspace().settings().team.overlap and is_hidden_from(
        access.reviewer(), outcome.standings.events.get(index, ())
    )
    decision = (outcome.unaided if hidden else outcome.decisions).word(index)
    if message := st.session_state.get("opened because"):
        markup.notice("info", message)
    scores = f"Embedding {markup.score(findings.embedding_score(index))}"
    if judgment and judgment.score is not None:
        scores += f" · score {words.score(findings, index)}: {score_parts(findings, index)}"
        scores += f" · by {judgment.served_by}"
    if flags := findings.flags(index):
        markup.notice("warning", f"Flagged: {', '.join(flags)}.")
    markup.show(
        tag("h3", markup.link(candidate.title or "Untitled", candidate.url)),
        tag("p", candidate.url, css="rf-small"),
        tag("p", words.origin(candidate, outcome.kind(index)), css="rf-small"),
        tag("p", candidate.snippet or "This hit has no text beyond its title or address.", css="rf-text"),
        tag("h4", "Decision"),
        tag(
            "p",
            tag("span", decision, css=f"rf-badge {decision}"),
            " ",
            words.plainly((unaided_why if hidden else why)(outcome, index)),
        ),
        tag("p", findings.reason(index)),
        tag("p", scores, css="rf-small"),
    )

    if candidate.by_hand and can_remove(store.candidates.group(candidate.id)):
        hint = "From this run and from the question's later ones. Undo brings it back."
        if st.button("Remove this source", key=f"remove-{candidate.id}", help=hint):
            remove_source(store, outcome.run_of(candidate).id, candidate.id, access.reviewer())
            open_candidate(None)
            st.rerun()
    _show_page(outcome, index)
    group.show(outcome, candidate)

    history = store.labels.history(outcome.run.question.id, candidate.identity)
    markup.show(
        tag("h4", "Label history"), tag("p", f"{words.HIDDEN}.") if hidden else history_table(history)
    )


def _show_page(outcome: Outcome, index: int) -> None:
    """Show what reading the candidate's page found, and offer to read it if it has not been read."""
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
    """Return a reading's verdict, extract and quotes, or the reason why the page was not read."""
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
    for quote in page.quotes:
        if quote.start is None:
            parts.append(tag("blockquote", absent, " ", quote.text))
        else:
            parts.append(tag("blockquote", quote.text))
    return parts
