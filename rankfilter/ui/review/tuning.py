"""The thresholds, beside the table. Moving one derives the decisions again, and calls no model."""

from dataclasses import dataclass

import streamlit as st

from rankfilter.decisions import funnel
from rankfilter.decisions.counts import count, waiting
from rankfilter.decisions.explain import rule_warnings
from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain.policy import Policy
from rankfilter.domain.records import Run
from rankfilter.review import policies
from rankfilter.review.advice import advise, label_fit
from rankfilter.support.text import counted
from rankfilter.ui.review import judge_rest, save_policy
from rankfilter.ui.shell import access, markup, session
from rankfilter.ui.shell.markup import Html, tag
from rankfilter.ui.widgets import run_status


@dataclass(frozen=True)
class Slider:
    name: str
    label: str
    meaning: str
    top: float
    digits: int
    bar_width: float

    def parse(self, text: str) -> float:
        return float(getattr(Policy.model_validate({self.name: float(text)}), self.name))


_EMBEDDING = Slider(
    "min_embedding",
    "Embedding needed",
    "How close a text is to the question, from 0 to 1. Below this, it is dropped.",
    top=1.0,
    digits=2,
    bar_width=1 / funnel.EMBEDDING_BINS,
)
_SCORE = Slider(
    "min_score",
    "Judge's score needed",
    "How well a source answers, from 0 to 10. Between two whole numbers, the closer texts stay.",
    top=10.0,
    digits=1,
    bar_width=1,
)


def chosen_policy(run: Run) -> Policy:
    """The run's policy, with the thresholds that this tab is trying."""
    policy = run.reviewed_policy
    if session.choice(
        run.id, "active_rules", False, lambda text: text == "True"
    ):  # a link of the first release
        policy = policy.changed(rules=session.workspace().store.policies.active()[1].rules.model_dump())
    return policy.changed(
        **{
            slider.name: round(
                session.choice(run.id, slider.name, getattr(policy, slider.name), slider.parse), 6
            )
            for slider in (_EMBEDDING, _SCORE)
        }
    )


def show(outcome: Outcome) -> None:
    run, scores = outcome.run, outcome.findings.scores
    markup.show(_tally(outcome))

    _strictness(outcome)
    _label_fit(outcome)
    with st.expander("Exact thresholds"):
        _slider(outcome, _EMBEDDING, funnel.embedding_histogram(scores.embedding))
        if outcome.policy.has_judge:
            _slider(outcome, _SCORE, funnel.score_histogram(scores.judge))
    with st.container():
        judge_rest.show(outcome)
    with st.container():
        save_policy.show(outcome)
        _other_rules(run)
    _next_step(outcome)
    if run.status == "done" and run.candidate_count and not outcome.decisions.keep.any():
        advice = advise(outcome)
        markup.notice("warning", advice.why)
        if advice.thresholds:
            st.button(
                advice.offer, on_click=session.choose, args=(run.id,), kwargs=advice.thresholds, wrap=True
            )
    run_status.trouble(run)
    for warning in (*rule_warnings(outcome), *run.warnings):
        markup.small(warning)


def _strictness(outcome: Outcome) -> None:
    """One step is a point of the judge's score; without a judge, 0.05 of the embedding."""
    run = outcome.run
    name, step = ("min_score", 1) if outcome.policy.has_judge else ("min_embedding", 0.05)
    key = session.key(run.id, "strictness")
    st.session_state[key] = min(int(round(getattr(outcome.policy, name) / step, 6)), 10)
    with st.container(key="strictness"):
        st.slider(
            "**Strictness**",
            0,
            10,
            key=key,
            on_change=lambda: session.choose(run.id, **{name: round(st.session_state[key] * float(step), 2)}),
        )
        markup.show(tag("p", tag("span", "Keep more"), tag("span", "Keep fewer"), css="rf-small rf-ends"))


def _other_rules(run: Run) -> None:
    store, applied = session.workspace().store, bool(run.amendments.rules)
    if applied or store.policies.active()[1].rules != run.reviewed_policy.rules:
        st.toggle(
            "Apply the active policy's rules",
            applied,
            key=f"rules of {run.id} {applied}",
            help="This run had other rules than new runs have, such as blocked domains or an age limit.",
            disabled=not access.is_admin(),
            on_change=lambda: policies.apply_active_rules(store, run.id, not applied, access.person()),
        )


def _next_step(outcome: Outcome) -> None:
    run = outcome.run
    if run.status != "done" or not run.candidate_count:
        return
    if left := int(waiting(outcome).sum()):
        markup.small(
            f"{counted(left, 'source is', 'sources are')} not dropped, and not checked by anyone yet."
        )
        session.link("queue", "Label one by one", ":material/style:", run=str(run.id))
    else:
        markup.small("Every kept source is checked. Download the brief, or measure what the filter misses.")
        session.link("calibrate", "Certify the filter", ":material/verified:")


def _tally(outcome: Outcome) -> Html:
    decisions = outcome.decisions
    kept, dropped, unjudged = (
        count(outcome, each) for each in (decisions.keep, decisions.drop, decisions.unjudged)
    )
    totals = (
        tag("div", tag("b", f"{each.total:,}"), tag("span", word), css=word)
        for word, each in (("kept", kept), ("dropped", dropped), ("unjudged", unjudged))
    )
    return tag(
        "div",
        tag("div", *totals, css="rf-tally"),
        tag("p", f"Kept: {kept}", css="rf-small"),
        tag("p", f"Dropped: {dropped}", css="rf-small"),
    )


def _slider(outcome: Outcome, slider: Slider, counts: tuple[int, ...]) -> None:
    threshold = getattr(outcome.policy, slider.name)
    with st.container(gap=None):
        markup.show(
            tag("p", tag("b", slider.label)),
            tag("p", slider.meaning, css="rf-small"),
            _histogram(counts, slider.bar_width, threshold),
        )
        st.slider(
            slider.label,
            0.0,
            max(slider.top, threshold),
            step=10.0**-slider.digits,
            format=f"%.{slider.digits}f",
            key=session.key(outcome.run.id, slider.name),
            label_visibility="collapsed",
            persist_state="session",
        )


def _histogram(counts: tuple[int, ...], width: float, threshold: float) -> Html:
    bars = []
    for place, size in enumerate(counts):
        height = max(size / max(counts), 0.04) if size else 0  # a lone candidate must still show
        below = min(max(threshold / width - place, 0), 1)
        span = f"{place}" if width == 1 else f"{place * width:.2f} to {(place + 1) * width:.2f}"
        hint = f"{span}: {counted(size, 'candidate')}"
        bars.append(tag("i", style=f"height: {height:.0%}; --cut: {below:.0%}", title=hint))
    return tag("div", *bars, css="rf-histogram")


def _label_fit(outcome: Outcome) -> None:
    found = label_fit(outcome)
    if not found.keeps + found.drops:
        markup.small("Keep or drop a few sources, and this shows what a setting would cost you.")
        return
    lines = {
        f"It would lose {found.lost:,} of the {found.keeps:,} you kept.": found.keeps,
        f"It would let in {found.let_in:,} of the {found.drops:,} you dropped.": found.drops,
        f"It leaves {found.unjudged:,} unjudged.": found.unjudged,
    }
    agreeing = f"Agrees with {found.agreeing:,} of {counted(found.keeps + found.drops, 'label')}"
    markup.show(
        *(tag("p", line) for line, applies in lines.items() if applies), tag("p", agreeing, css="rf-small")
    )
