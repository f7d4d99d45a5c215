"""Choosing which runs or questions a page looks at."""

from collections.abc import Sequence

import streamlit as st

from rankfilter.decisions.pool import Pool
from rankfilter.domain.records import Run
from rankfilter.ui.shell import session

LATEST = 200


def choose(key: str, *, evidence: bool = False) -> Pool:
    """Draw the choice of runs or questions, and return the pool of their candidates.

    For browsing, "All" means the latest runs. With `evidence` it means every run, as it does in the commands.
    """
    store = session.workspace().store
    latest = store.runs.unarchived(LATEST)
    everything = "All runs" if evidence or len(latest) < LATEST else f"Latest {LATEST} runs"
    with st.container(horizontal=True, vertical_alignment="bottom"):
        kind = st.segmented_control(
            "Look at",
            ["All", "Some questions", "Some runs"],
            default="All",
            format_func=lambda kind: everything if kind == "All" else kind,
            required=True,
            key=f"{key} kind",
            persist_state="session",
        )
        if kind == "Some questions":
            names = {listed.question.id: listed.question.name(90) for listed in store.questions.listed(5_000)}
            ids = st.multiselect(
                "Questions",
                list(names),
                format_func=names.__getitem__,
                key=f"{key} questions",
                persist_state="session",
            )
            return pool(store.runs.of_questions(ids))
        if kind == "Some runs":
            runs = {run.id: run for run in latest}
            ids = st.multiselect(
                "Runs",
                list(runs),
                format_func=lambda id_: f"Run {id_}: {runs[id_].question.name(70)}",
                key=f"{key} runs",
                persist_state="session",
            )
            return pool([runs[id_] for id_ in ids])
    return pool(store.runs.all() if evidence else latest)


def pool(runs: Sequence[Run]) -> Pool:
    """Return the pool of these runs' candidates. Tabs share it until the runs or their groups change."""
    store = session.workspace().store
    basis = (
        [
            (
                run.id,
                run.question.id,
                run.candidate_count,
                run.status,
                run.status != "running" and run.revision,
            )
            for run in runs
        ],
        store.regroupings.current().last_id,
    )
    return session.shared("pool", basis, lambda: Pool.of_runs(store, runs))
