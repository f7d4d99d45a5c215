"""The "Search further" menu, which sends one more query for the open question."""

import streamlit as st

from rankfilter.decisions.snapshot import Outcome
from rankfilter.decisions.whole import runs_with_sources
from rankfilter.domain.records import Run
from rankfilter.errors import RankfilterError
from rankfilter.pipeline.again import sources_to_search
from rankfilter.pipeline.expand import written_after
from rankfilter.pipeline.run import MAX_QUESTION_CHARS, begin, checked_searches, run_pipeline
from rankfilter.support.progress import silent
from rankfilter.ui.shell import markup, session, tasks

_OFFERED = 3


def button(run: Run) -> None:
    """Draw the button that opens the menu. The menu's content is built only while it is open."""
    menu = st.popover(
        "Search further", icon=":material/travel_explore:", key=f"further-{run.id}", on_change="rerun"
    )
    if menu.open:
        with menu, st.container(width=440):
            try:
                _menu(run)
            except RankfilterError as error:
                markup.notice("error", str(error))


def _menu(run: Run) -> None:
    workspace = session.workspace()
    sources = sources_to_search(workspace, run)
    names = ", ".join(source.name for source in sources)
    markup.small(f"Sends other words to {names}. What comes is judged against the question, and joins it.")
    with (
        st.form(f"further query {run.id}", border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        typed = st.text_input("Query", max_chars=MAX_QUESTION_CHARS)
        chosen = typed if st.form_submit_button("Search", type="primary") else None
    # Queries made of the kept sources' words found no more than reading on did, so only an LLM offers any.
    if run.policy.judge.is_llm and runs_with_sources(workspace.store, run.question.id):
        chosen = _offer(session.whole(run.question.id).under()) or chosen
    if chosen is not None:
        named = run.policy if run.named_policy else None
        job = begin(
            workspace, run.question.text, sources, named, "app", searches=checked_searches(chosen, None)
        )
        tasks.in_background(lambda: run_pipeline(job, sources))
        session.open_run(job.run_id)
        session.go_to("search", run=str(job.run_id))


def _offer(outcome: Outcome) -> str | None:
    """Offer to have the LLM suggest a few queries, and return the one that was chosen, if any."""
    key = f"written queries {outcome.run.id}"
    if st.button("Have the LLM suggest some", type="tertiary"):
        with st.spinner("Writing queries"):
            st.session_state[key] = written_after(session.workspace(), outcome, _OFFERED, silent)
    if written := st.session_state.get(key, []):
        markup.small("For what the kept sources leave open:")
    clicked = None
    for place, query in enumerate(written):
        with st.container(horizontal=True, vertical_alignment="center"):
            markup.show(markup.tag("p", query))
            if st.button("Use", key=f"offered-{place}"):
                clicked = query
    return clicked
