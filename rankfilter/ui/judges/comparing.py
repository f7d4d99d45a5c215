"""The Judges page."""

import streamlit as st

from rankfilter.audits.compare import Comparison, Merit, compare
from rankfilter.decisions import describe, evidence
from rankfilter.decisions.pool import Pool
from rankfilter.domain.policy import JudgeChoice
from rankfilter.judges.registry import judge_key
from rankfilter.llm import prompt
from rankfilter.pipeline.examples import with_examples
from rankfilter.stats.measures import MIN_QUESTIONS, Estimate
from rankfilter.support.text import counted
from rankfilter.ui.shell import access, markup, session
from rankfilter.ui.shell.markup import tag
from rankfilter.ui.widgets import judging, scope, words
from rankfilter.ui.widgets.judge_fields import llm_fields

_SHARPEST = 15
_FEW_LABELS = 30  # below this, resampling understates the doubt
_USUAL_CUT = 6  # the active threshold suits only the active judge


def show() -> None:
    workspace = session.workspace()
    store, everything = workspace.store, scope.choose("judges")
    labels, policy = store.labels.last_id(), store.policies.active()[1]
    labelled, held = session.shared(
        "comparable",
        (everything, labels, store.labels.compared_count()),
        lambda: evidence.for_comparing(store, everything, []),
    )
    if len(held):
        markup.notice(
            "info",
            f"{counted(len(held), 'label')} that you imported as independent are held back for certificates. "
            "Once judges are compared on a label, it can no longer certify one.",
        )
        st.button("Compare judges on them too", on_click=evidence.give_up, args=(store, held))
    if not len(labelled):
        if not len(held):
            markup.notice(
                "info",
                "Judges are compared with people's labels. Label some candidates, "
                "or import a labelled file in Labels. An audit's labels cannot be used.",
            )
        return
    counts = {
        judge: len(labelled) - len(labelled.unjudged(store, judge)) for judge in store.candidates.judges()
    }
    scored = [judge for judge, count in counts.items() if count]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        usual = [judge for judge in scored if counts[judge] >= max(counts.values()) / 2]
        chosen = st.multiselect(
            "Judges",
            scored,
            usual,
            format_func=lambda judge: f"{describe.judge_label(judge)}: {counts[judge]:,} scored",
        )
        cut = st.number_input("A score that keeps", 1, 10, _USUAL_CUT, width=160)
        recall = st.number_input("Target recall, in %", 50, 100, 90, 5, width=160) / 100
    with st.container():
        basis = (labelled, [(judge, counts[judge]) for judge in chosen], cut, recall, policy.embedder)
        comparison = session.shared(
            "comparison",
            basis,
            lambda: compare(
                workspace, evidence.for_comparing(store, labelled, chosen)[0], policy, chosen, cut, recall
            ),
        )
        if comparison:
            _table(comparison, recall)
            _disagreements(comparison)
        else:
            markup.notice(
                "info",
                "Choose judges that have scored the same candidates, with both keeps and drops among them.",
            )
    st.subheader("Add a judge", anchor=False)
    _add(labelled, policy.judge)


def _table(comparison: Comparison, recall: float) -> None:
    if comparison.items < _FEW_LABELS:
        few = counted(comparison.items, "label")
        markup.notice("warning", f"With only {few}, these figures are rough, and their intervals too narrow.")
    names = {"kappa": "kappa", "auc": "AUC", "precision": f"precision at {recall:.0%} recall"}
    tokens = session.workspace().store.runs.tokens_per_judgment
    rows: list[list[object]] = [
        [
            describe.judge_label(each.choice),
            *map(_interval, each.measures.values()),
            markup.score(tokens(judge_key(each.choice)), 0),
        ]
        for each in comparison.merits
    ]
    how = (
        "questions"
        if comparison.questions >= MIN_QUESTIONS
        else "candidates, since there are too few questions, so they say nothing of other questions"
    )
    markup.show(
        markup.grid(
            ["Judge", "Kappa with people", "AUC", names["precision"].capitalize(), "Tokens a candidate"],
            rows,
            "rf-judges",
        ),
        tag(
            "p",
            f"On the {counted(comparison.items, 'labelled candidate')} of "
            f"{counted(comparison.questions, 'question')} that all of them scored, less audits and examples. "
            f"The 95% intervals come from resampling {how}.",
            css="rf-small",
        ),
        tag(
            "ul",
            *(tag("li", _verdict(each, names)) for each in comparison.merits if len(comparison.merits) > 1),
        ),
    )


def _interval(estimate: Estimate) -> str:
    return f"{markup.score(estimate.value)} ({markup.score(estimate.low)} to {markup.score(estimate.high)})"


def _verdict(merit: Merit, names: dict[str, str]) -> str:
    verdicts: dict[str, list[str]] = {}
    for measure, name in names.items():
        gap = merit.behind.get(measure)
        verdict = (
            "leads on"
            if gap is None
            else "is clearly behind the best on"
            if gap.low > 0
            else "is within the noise of the best on"
        )
        verdicts.setdefault(verdict, []).append(name)
    return (
        f"{describe.judge_label(merit.choice)} "
        + "; it ".join(f"{verdict} {' and '.join(on)}" for verdict, on in verdicts.items())
        + "."
    )


def _disagreements(comparison: Comparison) -> None:
    st.subheader("Sharpest disagreements", anchor=False)
    by_judge = {each.choice: each.disagreements for each in comparison.merits}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        judge = st.selectbox("Of the judge", list(by_judge), format_func=describe.judge_label, width=520)
        active = session.workspace().store.policies.active()[1]
        if not judge.is_imported:
            st.button(
                "It is the active judge" if judge == active.judge else "Use this judge",
                on_click=access.activate,
                args=(active.with_judge(judge),),
                disabled=judge == active.judge or not access.is_admin(),
            )
    if judge.is_llm:
        markup.show(
            tag(
                "details",
                tag("summary", "Its rubric"),
                tag("p", judge.rubric or prompt("rubric"), css="rf-text"),
            )
        )
    found = by_judge[judge]
    cure = "Mend the rubric below, or follow" if judge.is_llm else "Follow"
    markup.small(f"It disagrees with people on {len(found):,}. {cure} a link to mend the label.")
    rows: list[list[object]] = [
        [words.source(item), "keep" if keep else "drop", judgment.score, judgment.reason]
        for item, keep, judgment in found[:_SHARPEST]
    ]
    if rows:
        with st.container(height=420, border=False):
            markup.show(
                markup.grid(["Source", "People", "Judge", "The judge's reason"], rows, "rf-disagreements")
            )


def _add(labelled: Pool, current: JudgeChoice) -> None:
    store = session.workspace().store
    st.caption(
        "Score the labelled candidates here, which changes no policy. To use a file's scores, "
        "import it in Labels."
    )
    if (kind := st.segmented_control("Kind", ["Local model", "LLM"], label_visibility="collapsed")) is None:
        return
    with st.container(width=900):
        changes = llm_fields(current) if kind == "LLM" else {"model": "local"}
        if changes["model"]:
            choice = with_examples(store, store.policies.active()[1].changed(judge=changes))[0].judge
            if judging.offer_to_score(
                evidence.for_comparing(store, labelled, [choice])[0], choice, "another judge"
            ):
                markup.small("It has scored them all.")
