"""Starting a run, new or repeated."""

from collections.abc import Sequence

import streamlit as st

from rankfilter.domain.policy import Policy
from rankfilter.domain.records import DEMO_SOURCE, ONE_SEARCH, Run, Searches
from rankfilter.errors import RankfilterError
from rankfilter.pipeline.again import repeat_of
from rankfilter.pipeline.run import begin, run_pipeline
from rankfilter.review.questions import check_wanted, save_wanted, wanted_by
from rankfilter.sources.base import HitSource
from rankfilter.ui.shell import access, markup, session, tasks
from rankfilter.ui.widgets import file_field
from rankfilter.ui.widgets.wanted_form import Typed

UPLOADS = "uploads"
_READIED = "question for a file"
_USED = "criteria used"


def start(
    question: str,
    typed: Typed,
    sources: Sequence[HitSource],
    policy: Policy | None,
    expand: int,
    warnings: Sequence[str] = (),
    *,
    read: bool = False,
    searches: Searches = ONE_SEARCH,
) -> None:
    """Start a run and show it. Criteria, fields and rules that a person typed here become the question's."""
    store = session.workspace().store
    try:
        known = store.questions.find(question, demo=[source.name for source in sources] == [DEMO_SOURCE])
        wanted = typed.over(wanted_by(store, known)).checked()
        check_wanted(store, known, wanted, access.person())
        job = begin(
            session.workspace(),
            question,
            sources,
            policy,
            "app",
            criteria=wanted.criteria,
            read=read,
            searches=searches,
            fields=wanted.fields,
            rules={name: value for name, value in wanted.rule_values.items() if value},
        )
        if typed != Typed():
            save_wanted(store, store.runs.get(job.run_id).question.id, wanted, access.person())
    except RankfilterError as error:
        markup.notice("error", str(error))
        return
    store.runs.warn(job.run_id, warnings)
    tasks.in_background(lambda: run_pipeline(job, sources, expand))
    session.open_run(job.run_id)
    if typed != Typed():
        st.session_state[_USED] = st.session_state.get(_USED, 0) + 1
    st.rerun()


def criteria_key() -> str:
    """Return the key of the criteria inputs. It changes once a run has used them, which empties them."""
    return f"criteria {st.session_state.get(_USED, 0)}"


def again_button(run: Run, place: str) -> None:
    """Draw the "Run again" button. `place` tells apart several such buttons for one run.

    Uploaded files are not kept. So if the run had only files, the button fills in the question and asks for a
    newer file.
    """
    repeat = repeat_of(session.workspace(), run)
    question = session.workspace().store.questions.get(run.question.id).text
    hint = (
        "Searches again, and marks what is new."
        if repeat.sources
        else "Readies the question for a newer file."
    )
    if not st.button("Run again", key=f"again-{place}-{run.id}", icon=":material/replay:", help=hint):
        return
    if repeat.sources:
        missing = [
            f"{name} was not asked again: it is a file, or no longer set up." for name in repeat.left_out
        ]
        start(
            question,
            Typed(),
            repeat.sources,
            repeat.policy,
            repeat.expand,
            missing,
            read=repeat.read,
            searches=repeat.searches,
        )
    else:
        st.session_state[_READIED] = question
        file_field.clear(UPLOADS)  # or the earlier file would be run again beside the newer one
        st.rerun()


def ready_for_a_file() -> None:
    """Fill in the question that "Run again" chose, if any, and ask for its newer files.

    Call this before the question's field is drawn.
    """
    if question := st.session_state.pop(_READIED, None):
        st.session_state["question"] = question
        markup.notice(
            "info",
            "This question's results came from files. Add the newer ones and press Run, to see what is new.",
        )
