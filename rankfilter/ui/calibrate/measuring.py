"""The Measure step, which shows how well the judge agrees with people, and where it does not."""

import math
from collections import Counter

import streamlit as st

from rankfilter.domain.records import Judgment
from rankfilter.stats.measures import Estimate
from rankfilter.support.text import counted, shorten
from rankfilter.tuning.agreement import Agreement, agreement, comparable
from rankfilter.ui.calibrate.bench import about_the_split, open_bench
from rankfilter.ui.shell import markup, session
from rankfilter.ui.shell.markup import tag
from rankfilter.ui.widgets import calibrate_steps, judging, mending, words

_LISTED = 10
_MEASURES = {
    "recall": "Recall: of your keeps, it keeps",
    "precision": "Precision: of its keeps, you keep",
    "kappa": "Kappa: agreement beyond chance",
    "auc": "AUC: how well it orders",
}


def show() -> None:
    """Show the judge's recall, precision, kappa and AUC on the labels, and then its disagreements."""
    if (bench := open_bench()) is None:
        return
    workspace = session.workspace()
    judge = bench.policy.judge
    policy = bench.policy_of(judge)
    judging.offer_to_score(bench.labels.both, judge, "measure", "They are left out until then.", unasked=True)
    if not len(pool := comparable(workspace, bench.labels.work, policy)):
        return
    found = agreement(workspace, pool, policy)
    needed = f", at a score of {policy.min_score:g}" if policy.has_judge else ""
    basis = (bench.labels, policy, found.kept.tobytes())
    estimates = session.remembered("estimates", basis, found.estimates)
    figures = (_figure(name, estimate) for name, estimate in estimates.items())
    markup.show(
        tag(
            "h4",
            f"{judging.name_of(judge)} agrees with {found.right.sum():,} of "
            f"{counted(len(pool), 'label')}{needed}",
        ),
        tag("ol", *figures, css="rf-funnel"),
    )
    about_the_split(bench)
    with st.container(horizontal=True):
        calibrate_steps.button("Improve the judge", calibrate_steps.IMPROVE)
        calibrate_steps.button("Choose a threshold", calibrate_steps.CHOOSE, primary=False)
    _disagreements(found, pool.judgments(workspace.store, judge))


def _figure(name: str, estimate: Estimate) -> markup.Html:
    """Return a list item with one measure's name, value and interval."""
    shown = words.share if name in ("recall", "precision") else markup.score
    span = "no interval" if math.isnan(estimate.low) else f"{shown(estimate.low)} to {shown(estimate.high)}"
    return tag(
        "li", tag("span", _MEASURES[name]), tag("div", tag("b", shown(estimate.value)), tag("small", span))
    )


def _disagreements(found: Agreement, judgments: list[Judgment | None]) -> None:
    """List the keeps that the judge loses beside the drops that it lets in, for one question or all."""
    pool = found.pool
    lost, let_in = found.disagreements(keeps=True), found.disagreements(keeps=False)
    lost_counts = Counter(pool.questions[lost].tolist())
    let_in_counts = Counter(pool.questions[let_in].tolist())
    names = {id_: pool.items[places[0]].run.question.name(80) for id_, places in pool.by_question.items()}
    st.subheader("Where it disagrees", anchor=False)
    mending.undo_and_redo()
    question = st.selectbox(
        "In which question",
        [id_ for id_, _ in (lost_counts + let_in_counts).most_common()],
        None,
        lambda id_: f"{lost_counts[id_]:,} lost, {let_in_counts[id_]:,} let in: {names[id_]}",
        placeholder="All questions",
        width=760,
    )
    most = st.session_state.setdefault("disagreements listed", _LISTED)
    sides = (
        ("It loses {} that people keep", lost, "drop"),
        ("It lets in {} that people drop", let_in, "keep"),
    )
    for column, (heading, indexes, other_label) in zip(st.columns(2, gap="medium"), sides, strict=True):
        indexes = [index for index in indexes if question in (None, pool.questions[index])]
        with column:
            markup.show(tag("h4", heading.format(f"{len(indexes):,}")))
            for index in indexes[:most]:
                _entry(found, index, judgments[index], other_label)
            if len(indexes) > most:
                more = ({"disagreements listed": 2 * most},)
                st.button("Show more", key=f"more {other_label}", on_click=st.session_state.update, args=more)


def _entry(found: Agreement, index: int, judgment: Judgment | None, other_label: str) -> None:
    """Show one disagreement, with a button that changes the label to `other_label`."""
    item = found.pool.items[index]
    standing = found.labelled.events[index]
    said = f"{judgment.score}. {judgment.explanation}" if judgment else "none."
    # Without a title, the link already shows the whole of a short snippet.
    needs_snippet = item.candidate.title or len(item.candidate.snippet) > 160
    with st.container(border=True, key=f"disagreement-{item.candidate.id}", gap="xsmall"):
        markup.show(
            words.source(item),
            tag("p", shorten(item.candidate.snippet, 500) if needs_snippet else "", css="rf-small"),
            tag("p", tag("b", "The judge: "), shorten(said, 400)),
            tag("p", tag("b", "Labelled by "), words.reviews(standing)),
            tag("p", f"Embedding {markup.score(found.scores.embedding[index])}", css="rf-small"),
        )
        mending.button(f"The label is wrong: {other_label} it", item, standing, other_label)
