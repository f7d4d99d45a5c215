"""Browsing and correcting labels, and settling conflicts."""

from collections import defaultdict
from collections.abc import Sequence

import streamlit as st

from rankfilter.decisions.pool import Item, Pool
from rankfilter.domain.label_state import settle, standing_of
from rankfilter.domain.records import Label, LabelEvent
from rankfilter.review.agreement import agreements
from rankfilter.support.text import counted, digest
from rankfilter.ui.shell import markup, session
from rankfilter.ui.shell.markup import tag
from rankfilter.ui.widgets import mending, scope, words
from rankfilter.ui.widgets.history import history_table

_PAGE = 15


def filters(key: str) -> tuple[int | None, str | None]:
    """Draw the choice of question and reviewer, and return the question's id and the reviewer's name.

    Each is None if the user has not chosen one.
    """
    store = session.workspace().store
    names = {listed.question.id: listed.question.name(90) for listed in store.questions.listed(1_000)}
    question = st.selectbox(
        "Question",
        list(names),
        None,
        names.__getitem__,
        key=f"{key} question {digest(names)}",
        placeholder="All questions",
    )
    reviewer = st.selectbox(
        "Reviewer",
        store.label_search.reviewers(),
        None,
        key=f"{key} reviewer",
        placeholder="Everyone",
        width=240,
    )
    return question, reviewer


def browse() -> None:
    """List the labelled candidates that match the search and the filters, latest first, a page at a time."""
    store = session.workspace().store
    mending.undo_and_redo()
    with st.container(horizontal=True):
        search = (
            st.text_input("Search", type="search", placeholder="Titles, text, addresses, notes and questions")
            or ""
        )
        view = (search, *filters("browse"))
    page = st.session_state.setdefault("label pages", {}).setdefault(view, 0)
    # The list is remembered, so that correcting a label does not move its entry.
    ids = session.remembered(
        "label list",
        (view, page, session.visit()),
        lambda: store.label_search.candidates(*view, (page + 1) * _PAGE + 1),
    )
    pool = Pool.of_ids(store, ids[page * _PAGE :][:_PAGE])
    if not len(pool):
        if any(view):
            markup.notice("info", "No label matches.")
        else:
            markup.notice("info", "There are no labels yet. Give some in Review or Queue, or import a file.")
    histories = [store.labels.history(item.run.question.id, item.candidate.identity) for item in pool.items]
    for item, log in zip(pool.items, histories, strict=True):
        _entry(
            item,
            standing_of(item.candidate, log),
            log,
            ("keep", "drop", "unsure", ""),
        )
    with st.container(horizontal=True):
        for label, step, possible in (("Newer", -1, page > 0), ("Older", 1, len(ids) > (page + 1) * _PAGE)):
            if possible:
                st.button(label, on_click=st.session_state["label pages"].update, args=({view: page + step},))


def team() -> None:
    """Show how far each pair of reviewers agrees on each question, and list the conflicts to settle."""
    store = session.workspace().store
    pool = scope.pool(store.runs.of_questions(store.label_search.shared_questions()))
    labelled = pool.labelled(store.labels.since)
    # Each question has its own criteria, and so its own agreement.
    by_question = defaultdict(list)
    for index, events in labelled.events.items():
        by_question[pool.items[index].run.question.id].append(events)
    rows: list[list[object]] = [
        [
            store.questions.get(question_id).name(120),
            " and ".join(each.reviewers),
            f"{each.both_labelled:,}",
            f"{each.agreed:,}",
            markup.score(each.kappa),
        ]
        for question_id, candidates in by_question.items()
        for each in agreements(candidates)
    ]
    if rows:
        markup.show(
            markup.grid(
                ["Question", "Reviewers", "Both labelled", "Agreed", "Cohen's kappa"], rows, "rf-agreement"
            )
        )
    else:
        markup.notice(
            "info",
            "No two people have labelled the same candidate yet. "
            "Settings can give a share of each queue to both.",
        )
    conflicts = (labelled.labels == Label.CONFLICT.value).nonzero()[0].tolist()
    st.subheader(counted(len(conflicts), "conflict"), anchor=False)
    mending.undo_and_redo()
    limit = st.session_state.setdefault("conflicts listed", _PAGE)
    for index in conflicts[:limit]:
        item = pool.items[index]
        _entry(
            item,
            labelled.events[index],
            store.labels.history(item.run.question.id, item.candidate.identity),
            ("keep", "drop"),
        )
    if len(conflicts) > limit:
        more = f"Show more of the other {len(conflicts) - limit:,}"
        st.button(more, on_click=st.session_state.update, args=({"conflicts listed": 2 * limit},))


def _entry(
    item: Item, standing: Sequence[LabelEvent], log: Sequence[LabelEvent], choices: Sequence[str]
) -> None:
    """Show a candidate with its label, its history, and a button for each of the `choices`.

    `standing` holds the label events that count now, and `log` holds them all. The choice "" clears the
    label.
    """
    id_ = item.candidate.id
    word = settle(standing).name.lower().replace("none", "cleared")
    with st.container(border=True, key=f"label-{id_}", gap="xsmall"):
        about, actions = st.columns([3, 1.5])
        with about:
            markup.show(
                words.source(item),
                tag("p", tag("span", word, css=f"rf-badge {word}"), " ", words.reviews(standing)),
            )
        with actions, st.container(horizontal=True, horizontal_alignment="right", gap="xsmall"):
            for value in choices:
                is_given = (value or "cleared") == word
                mending.button(value.capitalize() or "Clear", item, standing, value, is_given=is_given)
        mending.warn_of_a_certificate(item)
        markup.show(
            tag(
                "details",
                tag("summary", "Text and history"),
                tag("p", item.candidate.snippet, css="rf-text"),
                history_table(log),
                css="rf-small",
            )
        )
