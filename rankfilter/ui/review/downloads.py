"""The Review page's downloads.

Each file is built when its button is clicked, so it has the labels as they are at that moment.
"""

import json
from collections.abc import Callable
from functools import partial

import streamlit as st

from rankfilter.decisions.context import build_result
from rankfilter.decisions.counts import count
from rankfilter.decisions.snapshot import Outcome, load
from rankfilter.decisions.whole import load_whole
from rankfilter.exchange.brief import brief
from rankfilter.exchange.brief_formats import FORMATS, Format
from rankfilter.exchange.exporting import Selection, run_records
from rankfilter.exchange.prisma import as_svg, flow
from rankfilter.exchange.writers import as_file
from rankfilter.ui.shell import markup, session
from rankfilter.ui.shell.markup import tag

MENU = "brief menu"  # the key by which the menu is closed, so that it does not cover the flow diagram


def show(outcome: Outcome) -> None:
    """Draw the Brief and Data menus."""
    store, run_id = session.workspace().store, outcome.run.id

    def latest() -> Outcome:
        if outcome.whole:
            return load_whole(store, outcome.run.question.id, outcome).under()
        return load(store, run_id, outcome).under(outcome.policy)

    _brief(outcome, latest)

    def context() -> str:
        return json.dumps(build_result(store, latest()).context(), ensure_ascii=False, indent=2)

    def table() -> bytes:
        now = latest()
        everything = Selection().with_cells_of([outcome.run])
        return as_file(
            "csv",
            everything.columns,
            run_records(store, now, everything, now.findings.best_first.tolist()),
        )

    files: dict[str, tuple[Callable[[], str | bytes] | str, str]] = {
        "Kept sources, as JSON": (context, f"context-{run_id}.json"),
        "Every row, as CSV": (table, f"candidates-{run_id}.csv"),
    }
    if outcome.run.origin == "agent" and (delivery := store.deliveries.of_run(run_id)):
        files["What the agent was given"] = (delivery.context, f"given-{run_id}.json")
    with st.popover("Data", icon=":material/download:"):
        markup.small("For a program or a spreadsheet, with your labels and this strictness.")
        for label, (content, name) in files.items():
            st.download_button(label, content, name, on_click="ignore", width="stretch")


def _brief(outcome: Outcome, latest: Callable[[], Outcome]) -> None:
    """Draw the Brief menu. `latest` loads the outcome again when a download is clicked."""
    store, run_id = session.workspace().store, outcome.run.id
    with (
        st.popover("Brief", type="primary", icon=":material/download:", key=MENU, on_change="rerun"),
        st.container(width=400),
    ):
        kept = count(outcome, outcome.decisions.keep)
        markup.small(f"The kept sources, cited and best first, with your notes and the method. Kept: {kept}.")
        which = {"only_checked": st.toggle("Only those that a person checked", key=f"checked-{run_id}")}
        if outcome.novelty.is_repeat:
            which["only_new"] = st.toggle("Only the new ones", key=f"new-{run_id}")

        def build(format_: Format) -> bytes:
            return format_.write(brief(store, latest(), **which))

        for caption, names in (
            ("To read", ("docx", "html", "md")),
            ("For a reference manager", ("ris", "bibtex")),
        ):
            st.caption(caption)
            with st.container(horizontal=True):
                for name in names:
                    each = FORMATS[name]
                    st.download_button(
                        each.label, partial(build, each), f"brief-{run_id}.{each.ending}", on_click="ignore"
                    )
        st.caption("For a systematic review")
        _offer_flow_diagram(outcome)


def _offer_flow_diagram(outcome: Outcome) -> None:
    if st.button("PRISMA flow diagram", on_click=st.session_state.update, args=({MENU: False},)):
        _show_flow_diagram(outcome)


@st.dialog("PRISMA 2020 flow diagram", width="large")
def _show_flow_diagram(outcome: Outcome) -> None:
    numbers = flow(session.workspace().store, outcome)
    drawing = as_svg(numbers)
    left, right = st.columns([3, 2])
    left.image(drawing.decode(), width="stretch")
    with left.container(horizontal=True):
        for label, content, ending in (("Diagram", drawing, "svg"), ("Numbers", numbers.as_csv(), "csv")):
            name = f"prisma-{outcome.run.id}.{ending}"
            st.download_button(label, content, name, on_click="ignore", icon=":material/download:")
    rows: list[list[object]] = [
        [tag("span", part) if part else tag("b", box), f"{number:,}"] for box, part, number in numbers.rows()
    ]
    with right:
        markup.show(markup.grid(["Box", "Records"], rows, "rf-flow"))
