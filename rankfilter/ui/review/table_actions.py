"""The dialogs that confirm a request to label many candidates, block a domain or add a source."""

import uuid

import streamlit as st

from rankfilter.decisions.snapshot import Outcome
from rankfilter.errors import Overtaken, RankfilterError
from rankfilter.review import blocking
from rankfilter.review.by_hand import add_source
from rankfilter.review.labelling import label_many
from rankfilter.support.arrays import Indexes
from rankfilter.support.text import counted, shorten
from rankfilter.ui.review import details
from rankfilter.ui.shell import access, markup, session
from rankfilter.ui.shell.markup import tag
from rankfilter.ui.widgets import forms

_LISTED = 15


def ask(kind: str, request: object) -> None:
    """Record a request for `show` to confirm. Its `kind` is "label", "block" or "add"."""
    if request or kind == "add":
        st.session_state["to confirm"] = (kind, request, uuid.uuid4().hex)


def show(outcome: Outcome, listed: Indexes) -> None:
    """Show the dialog for the waiting request, if any. `listed` holds the rows on all the table's pages."""
    match st.session_state.get("to confirm"):
        case ("label", {"label": label, "ids": ids}, batch):
            places = outcome.findings.places
            indexes = listed.tolist() if ids == "all" else [places[id_] for id_ in ids if id_ in places]
            _label(outcome, indexes, label, batch)
        case ("block", str(domain), _):
            _block(outcome, domain)
        case ("add", _, _):
            _add(outcome)


def _close() -> None:
    st.session_state.pop("to confirm", None)


@st.dialog("Label many", on_dismiss=_close)
def _label(outcome: Outcome, indexes: list[int], label: str, batch: str) -> None:
    reviewer = access.reviewer()
    own = (outcome.standings.own(index, reviewer) for index in indexes)
    changed = sum(1 for event in own if event and event.label not in (None, label))
    markup.show(
        tag(
            "p",
            f"This changes {changed:,} of your earlier labels. " if changed else "",
            "One undo takes them all back.",
        )
    )
    if st.button(f"Label {counted(len(indexes), 'candidate')} {label}", type="primary"):
        with st.spinner("Saving"):
            label_many(session.workspace().store, outcome, indexes, label, reviewer, batch)
        st.session_state["last batch"] = batch
        _close()
        st.rerun()


@st.dialog("Block a domain", on_dismiss=_close)
def _block(outcome: Outcome, domain: str) -> None:
    findings = outcome.findings
    shown = blocking.effect(session.workspace().store, outcome, domain)
    lost = (findings.candidates[findings.places[id_]] for id_ in shown.lost[:_LISTED])
    markup.show(
        tag(
            "p",
            tag("b", domain),
            f" and its subdomains have {counted(shown.on_it, 'candidate')} in this run.",
        ),
        tag(
            "p",
            f"Blocking drops {len(shown.lost):,} that are now kept",
            f", {shown.labelled_keep:,} of them labelled keep" if shown.labelled_keep else "",
            f", and makes room for {shown.gained:,}" if shown.gained else "",
            ". Later runs obey it too, and no label overrides it. Undo lifts it.",
        ),
        tag("ul", *(tag("li", shorten(candidate.heading, 100)) for candidate in lost)),
    )
    if shown.with_copies:
        copies = counted(len(shown.with_copies), "source has a copy", "sources have copies")
        markup.small(f"{copies} on another site, which will be judged instead.")
    if message := st.session_state.pop("overtaken", ""):
        markup.notice("warning", message)
    if not access.is_admin():
        markup.small("Only an admin can block a domain.")
        return
    for_all = forms.is_for_all(outcome.run, f"block {domain} for")
    if st.button("Block it", type="primary"):
        try:
            blocking.block(session.workspace(), outcome, domain, shown, access.person(), for_all=for_all)
            _close()
        except Overtaken as error:
            st.session_state["overtaken"] = str(error)
        st.rerun()


@st.dialog("Add a source", on_dismiss=_close)
def _add(outcome: Outcome) -> None:
    with st.form("add a source", border=False):
        st.caption(
            "It is scored like any other, and stays with this question. "
            "An address alone is fetched for its text."
        )
        url = st.text_input("Address or DOI", max_chars=2_000)
        title = st.text_input("Title", max_chars=500)
        text = st.text_area("Snippet or abstract", max_chars=20_000)
        if st.form_submit_button("Add and score", type="primary"):
            try:
                with st.spinner("Scoring"):
                    id_, new = add_source(
                        session.workspace(), outcome.run.id, url, title, text, access.reviewer()
                    )
            except RankfilterError as error:
                markup.notice("error", str(error))
                return
            details.open_candidate(id_, "" if new else "This source is already in the run.")
            _close()
            st.rerun()
