"""The PRISMA flow diagram, with its numbers."""

import streamlit as st

from rankfilter.decisions.snapshot import Outcome
from rankfilter.exchange.prisma import flow
from rankfilter.exchange.prisma_diagram import as_svg
from rankfilter.ui.shell import markup, session
from rankfilter.ui.shell.markup import tag

MENU = "brief menu"  # which closes, or it would cover the diagram


def offer(outcome: Outcome) -> None:
    if st.button("PRISMA flow diagram", on_click=st.session_state.update, args=({MENU: False},)):
        _show(outcome)


@st.dialog("PRISMA 2020 flow diagram", width="large")
def _show(outcome: Outcome) -> None:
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
