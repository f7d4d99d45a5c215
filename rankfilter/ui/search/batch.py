"""Running a whole file of questions."""

import json
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from rankfilter.pipeline.batch import run_batch
from rankfilter.pipeline.call import Call
from rankfilter.review.questions import check_criteria
from rankfilter.sources.questions import Asked, read_questions
from rankfilter.support.progress import Progress
from rankfilter.support.text import counted, shorten
from rankfilter.ui.shell import access, markup, session, tasks
from rankfilter.ui.widgets import file_field

_LISTED = 10


@dataclass
class _Batch:
    name: str
    total: int
    lines: list[dict[str, Any]] = field(default_factory=list)


_latest: dict[str, _Batch] = {}  # by reviewer, so that it outlives a reload


def offer(like: Call) -> None:
    """Offer to run a file of questions, each with the providers, policy and options of the call `like`."""
    if not st.toggle("Run a file of questions", key="many questions", persist_state="session"):
        return
    hint = "A question a line; or any file with a column question, and perhaps each question's hits."
    held = file_field.show("File of questions", "questions", hint, read_questions, many=False)
    for id_, (name, questions) in held.items():
        with file_field.heading("questions", id_):
            if isinstance(questions, str):
                markup.notice("error", questions)
                return
            searched = sum(each.hits is None for each in questions)
            given = len(questions) - searched
            markup.small(f"{name}: {given:,} with their hits, and {searched:,} to be searched.")
        if searched and not like.providers:
            markup.notice("info", "Choose where to search.")
        elif st.button(f"Run {counted(len(questions), 'question')}", type="primary"):
            _start(name, questions, like)


def _start(name: str, questions: list[Asked], like: Call) -> None:
    workspace, reviewer = session.workspace(), access.reviewer()

    for each in questions:
        if criteria := each.criteria or like.criteria:
            check_criteria(workspace.store.questions.find(each.question), criteria, access.person())

    def work(progress: Progress) -> None:
        batch = _latest[reviewer] = _Batch(name, len(questions))
        for line in run_batch(workspace, questions, like, progress, for_a_program=False):
            batch.lines.append(line)

    tasks.start(f"batch of {reviewer}", work)


def watch() -> None:
    """Show the progress of this reviewer's batch, or its results once it has ended."""
    reviewer = access.reviewer()
    if tasks.watch(f"batch of {reviewer}") or (batch := _latest.get(reviewer)) is None:
        return
    failed = [line for line in batch.lines if "error" in line]
    rest = " Run the same file again to go on." if len(batch.lines) < batch.total else ""
    with st.container(horizontal=True, vertical_alignment="center"):
        answered = len(batch.lines) - len(failed)
        markup.notice(
            "info", f"{batch.name}: {answered:,} of {counted(batch.total, 'question')} answered.{rest}"
        )
        st.download_button(
            "Download the results",
            lambda: "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in batch.lines),
            "contexts.jsonl",
            on_click="ignore",
            icon=":material/download:",
        )
        if st.button("Dismiss", type="tertiary"):
            _latest.pop(reviewer, None)
            st.rerun()
    for line in failed[:_LISTED]:
        markup.notice("warning", f"“{shorten(line['question'], 100)}” failed. {line['error']}")
