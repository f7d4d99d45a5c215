"""Calibrate: how the thresholds sit with the labels so far."""

import altair as alt
import numpy as np
import pandas as pd
import streamlit as st

from rankfilter.decisions.choosing import shared_policy
from rankfilter.decisions.decide import decide
from rankfilter.decisions.pool import Pool
from rankfilter.decisions.scores import Scores
from rankfilter.domain.policy import Policy
from rankfilter.stats.measures import Confusion
from rankfilter.support.arrays import Floats, Mask
from rankfilter.ui.shell import markup, session
from rankfilter.ui.shell.markup import tag
from rankfilter.ui.widgets import judging, scope, words

_LISTED = 50


def show() -> None:
    workspace = session.workspace()
    store, everything = workspace.store, scope.choose("calibrate")
    policy = judging.policy_with_chosen_judge(everything, shared_policy(store, everything.runs))
    passing = everything.passing_rules(policy)

    def labelled() -> tuple[Pool, Mask]:
        found = everything.labelled(store.labels.since)
        counts = found.settled & passing & ~everything.examples_of(store, [policy.judge])
        return everything.where(counts), found.keep[counts]

    pool, wanted = session.shared("explored", (everything, policy, store.labels.last_id()), labelled)
    if not wanted.any():
        markup.notice(
            "info",
            "No candidate here that passes the rules is labelled keep yet. "
            "Label some in Review or Queue, import some in Labels, or go straight to the audit.",
        )
        return
    markup.small(
        f"{passing.sum():,} candidates pass your rules, and {(~passing).sum():,} do not. "
        f"The estimates rest on the {len(pool):,} of the former that are labelled. "
        "People label what they are shown, so these figures usually flatter the filter: "
        "only an audit can promise a recall."
    )
    judging.offer_to_score(
        pool, policy.judge, "explore", "Until then, they count as left out at any threshold."
    )
    scores = pool.scores(workspace, policy)
    left, right = st.columns(2, gap="large")
    chosen = {"min_embedding": left.slider("Embedding needed", 0.0, 1.0, policy.min_embedding, 0.01)}
    if policy.has_judge:
        chosen["min_score"] = right.slider(
            "Judge's score needed", 0.0, max(10.0, policy.min_score), policy.min_score, 0.1, "%g"
        )
    tried = policy.changed(**{name: round(value, 6) for name, value in chosen.items()})
    decisions = decide(scores, tried)
    found = Confusion.of(wanted, decisions.keep)
    rows: list[list[object]] = [
        ["You keep", found.kept_keeps, found.lost],
        ["You drop", found.let_in, found.dropped_drops],
    ]
    with left:
        markup.show(
            tag(
                "h4",
                f"Estimated recall {words.share(found.recall)}, precision {words.share(found.precision)}",
            ),
            markup.grid(["", "The filter keeps", "The filter leaves out"], rows, "rf-confusion"),
        )
    with right:
        _sources(
            f"You would lose {found.lost:,} of the {wanted.sum():,} sources you kept",
            pool,
            scores,
            wanted & ~decisions.keep,
        )
        _sources(
            f"You would let in {found.let_in:,} of the {(~wanted).sum():,} you dropped",
            pool,
            scores,
            ~wanted & decisions.keep,
        )
    left, right = st.columns(2, gap="large")
    with left:
        _plots(scores, wanted, tried, "min_embedding", scores.embedding, np.linspace(0, 1, 41))
    if policy.has_judge:
        with right:
            _plots(scores, wanted, tried, "min_score", scores.final, np.linspace(0, 11, 45))


def _plots(scores: Scores, wanted: Mask, policy: Policy, name: str, values: Floats, steps: Floats) -> None:
    edges = steps[::2]
    bars = pd.concat(
        pd.DataFrame(
            {
                "from": edges[:-1],
                "to": edges[1:],
                "Label": label,
                "Sources": sign * np.histogram(np.maximum(values[side], 0), edges)[0],
            }
        )
        for label, side, sign in (("keeps (above)", wanted, 1), ("drops (below)", ~wanted, -1))
    )
    found = [
        Confusion.of(wanted, decide(scores, policy.model_copy(update={name: step})).keep) for step in steps
    ]
    lines = pd.DataFrame(
        {"from": steps, "recall": [f.recall for f in found], "precision": [f.precision for f in found]}
    )
    title = "Embedding score" if name == "min_embedding" else "Judge's score plus embedding"
    x = alt.X("from:Q", title=title, scale=alt.Scale(domain=[0, float(steps[-1])], nice=False))
    rule = (
        alt.Chart(pd.DataFrame({"from": [getattr(policy, name)]}))
        .mark_rule(color="#c77c02", size=2)
        .encode(x)
    )
    colours, legend = alt.Scale(range=["#999cab", "#1a87a0"]), alt.Legend(title=None, orient="top")
    counts = alt.Y(
        "Sources:Q", stack=None, axis=alt.Axis(labelExpr="abs(datum.value)", tickMinStep=1, minExtent=40)
    )
    histogram = (
        alt.Chart(bars, height=220)
        .mark_rect()
        .encode(x, counts, alt.Color("Label:N", scale=colours, legend=legend), x2="to", y2=alt.datum(0))
    )
    curves = (
        alt.Chart(lines.melt("from"), height=220)
        .mark_line()
        .encode(
            x,
            alt.Y(
                "value:Q",
                title="Estimate",
                axis=alt.Axis(format="%", minExtent=40),
                scale=alt.Scale(domain=[0, 1]),
            ),
            alt.Color("variable:N", scale=colours, legend=legend),
            alt.StrokeDash("variable:N", scale=alt.Scale(range=[[4, 3], [1, 0]]), legend=legend),
        )
    )
    st.altair_chart(histogram + rule)
    st.altair_chart(curves + rule)


def _sources(heading: str, pool: Pool, scores: Scores, mask: Mask) -> None:
    with st.expander(heading):
        rows: list[list[object]] = [
            [
                words.source(pool.items[index]),
                markup.score(scores.embedding[index]),
                markup.score(scores.judge[index], 0),
            ]
            for index in mask.nonzero()[0][:_LISTED].tolist()
        ]
        if rows:
            markup.show(
                markup.grid(
                    [f"The first {len(rows)}" if len(rows) == _LISTED else "Source", "Embedding", "Judge"],
                    rows,
                )
            )
