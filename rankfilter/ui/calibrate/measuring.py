"""Measure: how well the judge agrees with people, and where it does not."""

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
    if (bench := open_bench()) is None:
        return
    workspace, judge = session.workspace(), bench.policy.judge
    policy = bench.policy_of(judge)
    judging.offer_to_score(bench.labels.both, judge, "measure", "They are left out until then.", unasked=True)
    if not len(pool := comparable(workspace, bench.labels.work, policy)):
        return
    found = agreement(workspace, pool, policy)
    needed = f", at a score of {policy.min_score:g}" if policy.has_judge else ""
    basis = (bench.labels, policy, found.kept.tobytes())
    figures = (
        _figure(name, each) for name, each in session.remembered("estimates", basis, found.estimates).items()
    )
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
    shown = words.share if name in ("recall", "precision") else markup.score
    span = f"{shown(estimate.low)} to {shown(estimate.high)}"
    return tag(
        "li", tag("span", _MEASURES[name]), tag("div", tag("b", shown(estimate.value)), tag("small", span))
    )


def _disagreements(found: Agreement, judgments: list[Judgment | None]) -> None:
    pool = found.pool
    lost, let_in = found.disagreements(keeps=True), found.disagreements(keeps=False)
    counts = [Counter(pool.questions[indexes].tolist()) for indexes in (lost, let_in)]
    names = {id_: pool.items[places[0]].run.question.name(80) for id_, places in pool.by_question.items()}
    st.subheader("Where it disagrees", anchor=False)
    mending.undo_and_redo()
    question = st.selectbox(
        "In which question",
        [id_ for id_, _ in (counts[0] + counts[1]).most_common()],
        None,
        lambda id_: f"{counts[0][id_]:,} lost, {counts[1][id_]:,} let in: {names[id_]}",
        placeholder="All questions, or one of those with most",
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
    item, standing = found.pool.items[index], found.labelled.events[index]
    said = f"{judgment.score}. {judgment.explanation}" if judgment else "none."
    is_cut = item.candidate.title or len(item.candidate.snippet) > 160  # else the link shows it all
    with st.container(border=True, key=f"disagreement-{item.candidate.id}", gap="xsmall"):
        markup.show(
            words.source(item),
            tag("p", shorten(item.candidate.snippet, 500) if is_cut else "", css="rf-small"),
            tag("p", tag("b", "The judge: "), shorten(said, 400)),
            tag("p", tag("b", "People: "), words.reviews(standing)),
            tag("p", f"Embedding {markup.score(found.scores.embedding[index])}", css="rf-small"),
        )
        mending.button(f"The label is wrong: {other_label} it", item, standing, other_label)
