"""The question, its sources and its policy, and starting the run."""

from collections.abc import Sequence

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from rankfilter.errors import RankfilterError
from rankfilter.pipeline.run import begin, run_pipeline
from rankfilter.policy import PRESETS, Policy, load_policy
from rankfilter.sources.base import Source
from rankfilter.sources.demo import DEMO, demo_questions
from rankfilter.sources.files import ENDINGS, HitFile, read_file
from rankfilter.text import counted, one_line
from rankfilter.ui import background, markup, session, words

_ALL_ROWS = "All of its records"


def show(*, first_visit: bool) -> None:
    question_row, message = st.container(), st.container()
    left, right = st.columns([3, 2], gap="large")
    with left:
        files, unreadable = _uploads()
        sources = [_source(file, number) for number, file in enumerate(files)]
        demo_row = st.container(horizontal=True, vertical_alignment="center")
        if demo_row.checkbox("Search the demo collection (invented)", key="demo", persist_state="session"):
            sources.append(DEMO)
    with right:
        policy = _policy(files)

    with (
        question_row,
        st.form("ask", border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        question = st.text_input(
            "Question",
            key="question",
            placeholder="What should the sources help you answer?",
            persist_state="session",
        )
        asked = st.form_submit_button("Run", type="primary", icon=":material/play_arrow:", width=120)

    if first_visit:
        demo = _demo_cards()
    else:
        demo = demo_row.menu_button("Try a demo question", demo_questions(), type="tertiary")
    if demo:
        asked, question, sources, unreadable = True, demo, [DEMO], False
        policy = session.workspace().store.policies.active()[1]

    if asked:
        with message:
            if unreadable:
                markup.notice(
                    "error", "A file could not be read, so nothing was run; remove it or correct it."
                )
            else:
                _start(question, sources, policy)


def _demo_cards() -> str | None:
    st.subheader("No file at hand? Try a demo question", anchor=False)
    questions = demo_questions()
    clicked = [
        question
        for column, question in zip(st.columns(len(questions)), questions, strict=True)
        if column.button(question, width="stretch", wrap=True)
    ]
    st.caption("No key is needed. The first run downloads two small models, about 115 MB in all.")
    return clicked[0] if clicked else None


def _start(question: str, sources: Sequence[Source], policy: Policy) -> None:
    try:
        job = begin(session.workspace(), question, sources, policy, "app")
    except RankfilterError as error:
        markup.notice("error", str(error))
        return
    background.start(lambda: run_pipeline(job, sources))
    session.open_run(job.run_id)
    st.rerun()


def _uploads() -> tuple[list[HitFile], bool]:
    uploads = st.file_uploader(
        "Search results to filter",
        type=list(ENDINGS),
        accept_multiple_files=True,
        key="uploads",
        help="One record a hit, with any of title, snippet (or abstract, or text), url and date.",
    )
    known = st.session_state.get("read", {})
    read = {upload.file_id: known.get(upload.file_id) or _read(upload) for upload in uploads}
    files = [file for file in read.values() if isinstance(file, HitFile)]
    if read.keys() != known.keys():
        st.session_state["policy"] = "literature" if any(file.scholarly for file in files) else "active"
        if len(questions := {text for file in files for text in file.distinct_questions()}) == 1:
            st.session_state["question"] = st.session_state.get("question") or questions.pop()
    st.session_state["read"] = read
    for file in read.values():
        if isinstance(file, str):
            markup.notice("error", file)
        else:
            markup.small(
                f"{file.name}: {counted(len(file.hits), 'scholarly record' if file.scholarly else 'record')}"
            )
            for warning in file.warnings:
                markup.notice("warning", warning)
    return files, len(files) < len(read)


def _read(upload: UploadedFile) -> HitFile | str:
    try:
        return read_file(one_line(upload.name), upload.getvalue())
    except RankfilterError as error:
        return str(error)


def _source(file: HitFile, number: int) -> Source:
    questions = file.distinct_questions()
    if len(questions) > 1:
        key = f"part-{number}"

        def ask_it() -> None:
            if st.session_state[key] != _ALL_ROWS:
                st.session_state["question"] = st.session_state[key]

        label = f"This file holds hits for {len(questions)} questions. Use those of:"
        part = st.selectbox(label, [_ALL_ROWS, *questions], key=key, on_change=ask_it)
        if part != _ALL_ROWS:
            return Source(file.name, lambda _: file.only(part))
    return Source(file.name, lambda _: file.whole())


def _policy(files: Sequence[HitFile]) -> Policy:
    number, active = session.workspace().store.policies.active()
    name = st.selectbox(
        "Policy",
        ["active", *PRESETS],
        format_func=lambda name: "The active policy" if name == "active" else f"Preset: {name}",
        key="policy",
    )
    policy = active if name == "active" else load_policy(name)
    lead = f"Policy {number}. " if name == "active" else ""
    if name == "literature" and any(file.scholarly for file in files):
        lead = "Chosen for your scholarly records. "
    markup.small(lead + words.policy_summary(policy))
    return policy
