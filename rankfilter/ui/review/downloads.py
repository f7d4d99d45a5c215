"""Downloads of what the Review page shows. Each is built at the click, with the labels as they are then."""

import json

import streamlit as st

from rankfilter.decisions.context import build_result
from rankfilter.decisions.snapshot import Outcome, load
from rankfilter.exchange.exporting import Selection, run_records
from rankfilter.exchange.writers import as_file
from rankfilter.ui.shell import session


def show(outcome: Outcome) -> None:
    store, run_id = session.workspace().store, outcome.run.id

    def latest() -> Outcome:
        return load(store, run_id, outcome).under(outcome.policy)

    def context() -> str:
        return json.dumps(build_result(store, latest()).context(), ensure_ascii=False, indent=2)

    def table() -> bytes:
        now, everything = latest(), Selection()
        return as_file(
            "csv",
            everything.columns,
            run_records(store, now, everything, now.findings.best_first.tolist()),
        )

    for label, build, name, hint in (
        (
            "Context",
            context,
            f"context-{run_id}.json",
            "The kept sources as JSON, with your labels and these thresholds.",
        ),
        (
            "Table",
            table,
            f"candidates-{run_id}.csv",
            "Every candidate as CSV, with its scores, decision and label.",
        ),
    ):
        st.download_button(label, build, name, help=hint, on_click="ignore", icon=":material/download:")
    if delivery := store.runs.delivery(run_id):
        hint = "The context exactly as the agent got it, before any later label."
        st.download_button(
            "Agent's copy",
            delivery[1],
            f"given-{run_id}.json",
            help=hint,
            on_click="ignore",
            icon=":material/download:",
        )
