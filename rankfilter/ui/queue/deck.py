"""A run's queues, with the progress of the review beside them."""

from collections.abc import Callable

import altair as alt
import numpy as np
import pandas as pd
import streamlit as st

from rankfilter.decisions.decide import Cause, Label
from rankfilter.decisions.explain import unaided_why
from rankfilter.decisions.snapshot import Outcome
from rankfilter.review import dealing, orders
from rankfilter.review.likeliest import Refitting
from rankfilter.stats import stopping
from rankfilter.support.arrays import Indexes
from rankfilter.ui.shell import access, markup, session
from rankfilter.ui.shell.markup import tag
from rankfilter.ui.widgets import cards, words

_LIKELIEST, _UNSURE, _CONFLICTS = "Likeliest keeps", "Unsure", "Conflicts"


@st.cache_resource(max_entries=4, show_spinner=False)
def _refitting(version: object, _outcome: Outcome) -> Refitting:
    return Refitting(session.workspace().store, _outcome)


def _likeliest(outcome: Outcome) -> Indexes:
    run = outcome.run
    refitting = _refitting((run.id, run.candidate_count, run.status, outcome.grouping), outcome)
    if refitting.failed:
        markup.notice(
            "warning", "The queue could not learn from the labels, and keeps its order; the log says why."
        )
    return refitting.order(outcome)


_QUEUES: dict[str, Callable[[Outcome], Indexes]] = {
    _LIKELIEST: _likeliest,
    "Near the threshold": orders.closest_to_the_threshold,
    "Scores disagree": orders.scores_disagree,
    _UNSURE: lambda outcome: orders.standing_at(outcome, Label.UNSURE),
    _CONFLICTS: lambda outcome: orders.standing_at(outcome, Label.CONFLICT),
}


def show(outcome: Outcome) -> None:
    workspace, run, reviewer = session.workspace(), outcome.run, access.reviewer()
    names = list(_QUEUES)
    session.choice(run.id, "queue", _LIKELIEST, lambda text: names[names.index(text)])
    session.choice(run.id, "blind", False, lambda text: text == "True")
    with st.container(horizontal=True, vertical_alignment="center"):
        name = st.segmented_control(
            "Queue",
            names,
            required=True,
            key=session.key(run.id, "queue"),
            label_visibility="collapsed",
            persist_state="session",
        )
        blind = st.toggle("Hide scores", key=session.key(run.id, "blind"), persist_state="session")

    scored, standings, overlap = outcome.scored, outcome.standings, workspace.settings().team.overlap
    blocked, revisits = outcome.decisions.by(Cause.BLOCKED), name in (_UNSURE, _CONFLICTS)
    opened = session.remembered("queue opened", (run.id, name, session.visit()), lambda: standings.last_id)

    def due(index: int) -> bool:
        events = standings.events.get(index, ())
        if revisits:
            still = standings.labels[index] == (Label.UNSURE if name == _UNSURE else Label.CONFLICT)
            return bool(still) and not any(
                e.id > opened and e.reviewer == reviewer and not e.undoes and e.changed == "label"
                for e in events
            )
        return not blocked[index] and dealing.wants_label(scored.candidates[index], events, reviewer, overlap)

    with st.container():
        order = map(int, _QUEUES[str(name)](outcome))
    dealt = dealing.deal(
        workspace.store, f"run {run.id}", reviewer, scored.candidates, scored.places, order, due, overlap
    )
    question = workspace.store.questions.get(run.question.id)
    deck = [
        cards.card(
            question,
            scored.candidates[i],
            own.note if (own := standings.own(i, reviewer)) else "",
            None if blind else _scores(outcome, i, name == _CONFLICTS),
        )
        for i in dealt
    ]
    empty = "Nothing is left for you in this queue. Choose another, or see the whole run in Review."
    cards.show(f"{run.id} {name} {blind}", deck, "ruling" if name == _CONFLICTS else "queue", empty)


def _scores(outcome: Outcome, index: int, with_labels: bool) -> dict[str, object]:
    """The filter's own decision: the one with labels would tell what a colleague said."""
    scored, decision = outcome.scored, outcome.unaided.word(index)
    embedding, judge = scored.embedding_score(index), scored.judge_score(index)
    text = (
        f"Embedding {markup.score(embedding)} · judge {markup.score(judge, 0)} · {decision}: "
        f"{unaided_why(outcome, index)}. {scored.reason(index)}"
    )
    if with_labels:
        text = f"{words.reviews(outcome.standings.events.get(index, ()))}. Your label settles it. {text}"
    return {"embedding_score": embedding, "judge_score": judge, "decision": decision, "text": text}


def progress(outcome: Outcome) -> None:
    standings, reviewable = outcome.standings, ~outcome.decisions.by(Cause.BLOCKED)
    labelled = np.flatnonzero((standings.labels != Label.NONE.value) & reviewable).tolist()
    # Unsure and disputed ones count as keeps, which makes the test more careful.
    is_keep = standings.labels[sorted(labelled, key=standings.first_labelled.__getitem__)] != Label.DROP.value
    total, keeps = int(reviewable.sum()), int(is_keep.sum())
    markup.show(
        tag(
            "p",
            tag("b", f"{len(labelled):,} of {total:,} reviewed"),
            f" · {keeps:,} kept or in doubt",
            css="rf-reviewed",
        )
    )
    if not labelled:
        markup.small("A plot of the keeps that you find appears here. The queue learns from each label.")
        return
    steps = np.unique(np.linspace(0, len(labelled), 200).astype(int))
    curve = pd.DataFrame({"Reviewed": steps, "Keeps found": np.append(0, np.cumsum(is_keep))[steps]})
    whole = alt.Axis(tickMinStep=1, format="d")
    st.altair_chart(
        alt.Chart(curve, height=200)
        .mark_line()
        .encode(alt.X("Reviewed", axis=whole), alt.Y("Keeps found", axis=whole))
    )
    if len(labelled) == total:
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
