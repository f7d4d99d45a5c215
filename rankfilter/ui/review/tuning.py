"""The thresholds, beside the table. Moving one derives the decisions again, and calls no model."""

from dataclasses import dataclass

import streamlit as st

from rankfilter.decisions import funnel
from rankfilter.decisions.counts import count
from rankfilter.decisions.explain import rule_warnings
from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain.policy import Policy
from rankfilter.domain.records import Run
from rankfilter.review.advice import advise, label_fit
from rankfilter.support.text import counted
from rankfilter.ui.review import judge_rest, save_policy
from rankfilter.ui.shell import markup, session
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
    "From 0 to 10. Decimals add the embedding: 5.4 also keeps a 5 whose embedding is 0.4.",
    top=10.9,
    digits=1,
    bar_width=1,
)


def chosen_policy(run: Run) -> Policy:
    """The run's policy with the sliders' thresholds, and the active policy's rules if chosen."""
    changes: dict[str, object] = {
        slider.name: round(
            session.choice(run.id, slider.name, getattr(run.policy, slider.name), slider.parse), 6
        )
        for slider in (_EMBEDDING, _SCORE)
    }
    if st.session_state.pop("blocked here", None) == run.id:
        session.choose(run.id, active_rules=True)
    if session.choice(run.id, "active_rules", False, lambda text: text == "True"):
        changes["rules"] = session.workspace().store.policies.active()[1].rules.model_dump()
    return run.policy.changed(**changes)


def show(outcome: Outcome) -> None:
    run, scores = outcome.run, outcome.findings.scores
    markup.show(_tally(outcome))

    _slider(outcome, _EMBEDDING, funnel.embedding_histogram(scores.embedding))
    if outcome.policy.has_judge:
        _slider(outcome, _SCORE, funnel.score_histogram(scores.judge))
    _label_fit(outcome)
    judge_rest.show(outcome)
    save_policy.show(outcome)

    if session.workspace().store.policies.active()[1].rules != run.policy.rules:
        st.toggle(
            "Apply the active policy's rules",
            key=session.key(run.id, "active_rules"),
            help="This run used other rules than new runs do.",
            persist_state="session",
        )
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
        markup.small("Label a few candidates to see how well a setting agrees with you.")
        return
    lines = {
        f"It would lose {found.lost:,} of the {found.keeps:,} you kept.": found.keeps,
        f"It would let in {found.let_in:,} of the {found.drops:,} you dropped.": found.drops,
        f"It leaves {found.unjudged:,} unjudged.": found.unjudged,
    }
    markup.show(
        tag(
            "p", tag("b", f"Agrees with {found.agreeing:,} of {counted(found.keeps + found.drops, 'label')}")
        ),
        tag("p", " ".join(line for line, applies in lines.items() if applies), css="rf-small"),
    )
