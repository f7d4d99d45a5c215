"""Building and listing local collections."""

import streamlit as st

from rankfilter.domain.records import Hit
from rankfilter.errors import RankfilterError
from rankfilter.sources.collection.indexing import begin
from rankfilter.store.collection import Collection
from rankfilter.support.text import counted
from rankfilter.ui.shell import access, markup, session, tasks
from rankfilter.ui.shell.markup import tag
from rankfilter.ui.widgets import file_field, uploads

_POLL_SECONDS = 0.5
_UPLOADS = "to index"


def form() -> None:
    """Draw the form that indexes uploaded files as a new collection, or adds to or replaces an old one."""
    collections = session.workspace().collections
    hint = "A new name, or a collection to add to"
    name = st.text_input(
        "Name", placeholder=hint, max_chars=40, key="collection", persist_state="session"
    ).strip()
    uploaded = uploads.show("Files to index", _UPLOADS)
    hits = [hit for file in uploaded.files.values() for hit in file.hits]
    replace = False
    holds = collections.open(name).state().documents if name in collections.names() else 0
    with st.container(horizontal=True, vertical_alignment="center"):
        add = st.button("Add to it" if holds else "Index", type="primary", icon=":material/library_add:")
        if holds and hits and access.is_admin():
            with st.popover("Replace what it holds"):
                markup.small(
                    f"This deletes the {counted(holds, 'document')} of {name}, and cannot be undone."
                )
                label = f"Replace {holds:,} with {counted(len(hits), 'record')}"
                replace = st.button(label, key=f"replace-{name}-{holds}-{'-'.join(uploaded.files)}")
    if (add or replace) and uploaded.unreadable:
        markup.notice("error", "A file could not be read, so nothing was indexed; remove it or correct it.")
    elif (add or replace) and _start(name, hits, replace):
        file_field.clear(_UPLOADS)
        st.rerun()


def listing() -> None:
    """Show a card for each collection, or an error for one that cannot be opened."""
    collections = session.workspace().collections
    if not (names := collections.names()):
        st.caption("You have no collection yet.")
    for name in names:
        with st.container(border=True, key=f"collection-{name}"):
            try:
                _card(collections.open(name))
            except RankfilterError as error:
                markup.notice("error", str(error))
                _delete_button(name)


def _start(name: str, hits: list[Hit], replace: bool = False) -> bool:
    """Store the hits and start indexing in the background. Return False, and show why, if that fails."""
    try:
        with st.spinner("Storing the records"):
            tasks.in_background(begin(session.workspace(), name, hits, replace=replace).finish)
    except RankfilterError as error:
        markup.notice("error", str(error))
        return False
    return True


def _card(collection: Collection) -> None:
    """Show a collection's state and its buttons, and keep them up to date while it is being indexed."""
    name = collection.name
    busy = collection.busy()

    @st.fragment(run_every=_POLL_SECONDS if busy else None)
    def card() -> None:
        if name not in session.workspace().collections.names():
            markup.notice("info", f"The collection {name} has been deleted meanwhile.")
            return
        if busy and not collection.busy():
            st.rerun()  # only a rerun of the whole page stops the polling
        state = collection.state()
        unfinished = state.unindexed or not state.documents
        if busy:
            word, tone = "Indexing", "running"
        elif unfinished:
            word, tone = "Unfinished", "warning"
        else:
            word, tone = "Ready", "done"
        embedded = state.documents - state.waiting
        facts = counted(state.documents, "document")
        if state.waiting:
            facts += f", {embedded:,} embedded"
        with st.container(horizontal=True, vertical_alignment="center"):
            markup.show(
                tag("p", tag("b", name), " ", tag("span", word, css=f"rf-badge {tone}")),
                tag("p", f"{facts} · {state.embedder}", css="rf-small"),
            )
            if busy:
                st.button("Stop", key=f"stop-{name}", on_click=collection.request_stop)
            else:
                if unfinished and st.button("Resume", key=f"resume-{name}") and _start(name, []):
                    st.rerun()
                session.link("search", "Search it", ":material/search:", collection=name)
                _delete_button(name)
        if busy:
            markup.show(tag("div", tag("progress", value=embedded, max=state.documents), css="rf-progress"))
        elif state.error:
            markup.notice("error", state.error)

    card()


def _delete_button(name: str) -> None:
    """Offer an admin a button that deletes the collection after a confirmation."""
    if not access.is_admin():
        return
    with st.popover("Delete", type="tertiary"):
        st.write("Your runs and labels stay. To search it again, you would have to index its files again.")
        if st.button("Delete the collection", key=f"delete-{name}"):
            session.workspace().collections.delete(name)
            st.rerun()
