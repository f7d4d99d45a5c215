"""Renaming, linking and archiving questions."""

import streamlit as st
from rapidfuzz import fuzz

from rankfilter.domain.records import Question
from rankfilter.pipeline.run import checked_criteria, checked_question
from rankfilter.review.questions import check_criteria, link, unlink
from rankfilter.store.questions import Listed
from rankfilter.support.text import counted, digest, fold, shorten
from rankfilter.ui.shell import access, markup, session
from rankfilter.ui.shell.markup import tag
from rankfilter.ui.widgets import screening_form
from rankfilter.ui.widgets.forms import submit

_LISTED = 1_000
_SIMILAR = 75  # the likeness, out of 100, from which a question is marked as similar


def questions() -> None:
    """Draw the choice of a question, and the forms that edit, archive and link it."""
    store = session.workspace().store
    with st.container(horizontal=True, vertical_alignment="bottom"):
        search = st.text_input("Find a question", type="search") or ""
        archived = st.toggle("Archived ones")
    listed = {each.question.id: each for each in store.questions.listed(_LISTED, search, archived=archived)}
    if not listed:
        markup.notice(
            "info", "There is no such question here. A question appears once it has been run or imported."
        )
        return
    if message := st.session_state.pop("archived", ""):
        markup.notice("info", message)
    # A picker keeps showing the name that was chosen, so renaming a question must change the picker's key.
    last = st.session_state.get("question to edit")
    names = digest([each.question.text for each in listed.values()])
    id_ = st.session_state["question to edit"] = st.selectbox(
        "Question",
        list(listed),
        list(listed).index(last) if last in listed else 0,
        format_func=lambda id_: f"{listed[id_].question.name(120)} ({counted(listed[id_].runs, 'run')})",
        key=f"question to edit {names}",
    )
    left, right = st.columns(2, gap="large")
    shown = session.as_first_shown(f"question {id_}", lambda: listed[id_].question)
    with left, st.form(f"question-{id_}"):
        text = st.text_input("Wording", shown.text, help="The old wording goes on finding its labels.")
        criteria = st.text_area(
            "Criteria",
            shown.criteria,
            help="One on each line. New runs check them. Only admins change them.",
            disabled=not access.is_admin(),
        )

        def save() -> str:
            # A field that was not edited must not undo what somebody else has saved meanwhile.
            now = store.questions.get(id_)
            wording = now.text if text == shown.text else text
            lines = now.criteria if criteria == shown.criteria else criteria
            check_criteria(now, lines, access.person())
            store.questions.edit(id_, checked_question(wording), checked_criteria(lines))
            return "Saved."

        submit("Save question", save)
    hint = "An archived question leaves the lists of runs. Its labels stay, and are still exported."
    left.button(
        "Bring back" if archived else "Archive",
        help=hint,
        key=f"archive-{id_}-{archived}",
        on_click=_archive,
        args=(listed[id_].question, not archived),
    )
    with right:
        screening_form.show(id_)
        _links(listed[id_])


def _archive(question: Question, archived: bool) -> None:
    """Archive the question or bring it back, and leave a message for the next rerun to show."""
    session.workspace().store.questions.archive(question.id, archived)
    where = "is now among the archived ones" if archived else "is back"
    st.session_state["archived"] = f"“{shorten(question.text, 120)}” {where}."


def _links(listed: Listed) -> None:
    """List the questions that are linked to this one, and offer to link another, most similar first."""
    store = session.workspace().store
    question = listed.question
    for other in listed.linked:
        with st.container(horizontal=True, vertical_alignment="center"):
            markup.show(tag("p", f"Also asked as “{shorten(other.text, 120)}”"))
            st.button(
                "Unlink",
                key=f"unlink-{other.id}",
                on_click=unlink,
                args=(store, other.id, question.id, access.person()),
            )
    others = {
        each.question.id: each.question.text
        for each in store.questions.listed(_LISTED)
        if each.question.id != question.id and each.question.demo == question.demo
    }
    likeness = {id_: fuzz.token_sort_ratio(fold(question.text), fold(text)) for id_, text in others.items()}

    def describe(id_: int) -> str:
        text = shorten(others[id_], 120)
        return f"Similar: {text}" if likeness[id_] >= _SIMILAR else text

    linked = st.selectbox(
        "Link another question to this one",
        sorted(others, key=lambda id_: -likeness[id_]),
        None,
        describe,
        key=f"link-to-{question.id}",
        help="They then share their labels, and this one's criteria and policy. It can be undone.",
    )
    st.button(
        "Link",
        key=f"link-{linked}-{question.id}",
        disabled=linked is None,
        on_click=link,
        args=(store, linked, question.id, access.person()),
    )
