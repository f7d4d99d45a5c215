"""How far the review has come, beside the card."""

import altair as alt
import numpy as np
import pandas as pd
import streamlit as st

from rankfilter.decisions.snapshot import Outcome
from rankfilter.review import dealing
from rankfilter.stats import stopping
from rankfilter.ui.shell import markup
from rankfilter.ui.shell.markup import tag


def show(outcome: Outcome) -> None:
    is_keep, total = dealing.reviewed(outcome)
    labelled, keeps = len(is_keep), int(is_keep.sum())
    markup.show(
        tag(
            "p",
            tag("b", f"{labelled:,} of {total:,} reviewed"),
            f" · {keeps:,} kept or in doubt",
            css="rf-reviewed",
        )
    )
    if not labelled:
        markup.small("A plot of the keeps that you find appears here. The queue learns from each label.")
        return
    steps = np.unique(np.linspace(0, labelled, 200).astype(int))
    curve = pd.DataFrame({"Reviewed": steps, "Keeps found": np.append(0, np.cumsum(is_keep))[steps]})
    whole = alt.Axis(tickMinStep=1, format="d")
    st.altair_chart(
        alt.Chart(curve, height=200)
        .mark_line()
        .encode(alt.X("Reviewed", axis=whole), alt.Y("Keeps found", axis=whole))
    )
    if labelled == total:
        advice = "You have reviewed every candidate."
    elif stopping.can_stop(is_keep, total):
        advice = (
            "You can probably stop: so few keeps have come lately that you have most likely found "
            f"{stopping.TARGET:.0%} of them."
        )
    else:
        advice = f"Keep going: more than {1 - stopping.TARGET:.0%} of the keeps may still be unseen."
    markup.show(
        tag("p", advice),
        tag(
            "p",
            "This is guidance, not a certificate, and it assumes that you take the likeliest keeps first.",
            css="rf-small",
        ),
    )
