"""The controls for thresholds and rules, beside the review table.

Moving one derives the decisions again from the stored scores, and calls no model.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import streamlit as st

from rankfilter.decisions import funnel
from rankfilter.decisions.choosing import next_policy
from rankfilter.decisions.counts import NOT_REVIEWED, count, not_reviewed, waiting
from rankfilter.decisions.explain import rule_warnings
from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain.policy import KINDS, Kind, Policy
from rankfilter.domain.purposes import Purpose, purpose_of
from rankfilter.domain.records import Run
from rankfilter.review import policies
from rankfilter.review.advice import advise, label_fit
from rankfilter.support.text import counted, shorten
from rankfilter.ui.review import judge_rest, save_policy
from rankfilter.ui.shell import access, markup, session
from rankfilter.ui.shell.markup import Html, tag
from rankfilter.ui.widgets import run_status

Value = TypeVar("Value")

_LARGEST = 10**9  # a number field cannot hold just any whole number


_NAMES: dict[Purpose, str] = {"answers": "Answers", "evidence": "Evidence"}
_MEANINGS = {
    "answers": "What answers best comes first, whoever publishes it.",
    "evidence": "Studies and official sources come first.",
}


@dataclass(frozen=True)
class Slider:
    """The description of one threshold's slider. `name` is the threshold's key in a policy."""

    name: str
    label: str
    meaning: str
    top: float
    digits: int
    bar_width: float

    def parse(self, text: str) -> float:
        """Return the threshold that this text holds. Raise ValueError if a policy cannot have it."""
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
    "How well a source answers, from 0 to 10. An LLM's whole number gets decimals for closeness.",
    top=10.0,
    digits=1,
    bar_width=1,
)


def chosen_policy(run: Run) -> Policy:
    """Return the run's policy, with the thresholds and rules that this tab is trying."""
    saved = run.reviewed_policy
    thresholds = {
        slider.name: round(_tried(run, slider.name, getattr(saved, slider.name), slider.parse), 6)
        for slider in (_EMBEDDING, _SCORE)
    }
    rules = {
        "max_age_days": _tried(run, "max_age_days", saved.rules.max_age_days, _whole_number),
        "min_snippet_chars": _tried(run, "min_snippet_chars", saved.rules.min_snippet_chars, _whole_number),
        "blocked_kinds": _tried(run, "blocked_kinds", list(saved.rules.blocked_kinds), _kinds),
    }
    return saved.changed(**thresholds, rules=rules)


def _tried(run: Run, name: str, saved: Value, parse: Callable[[str], Value]) -> Value:
    """Return a control's value.

    When the saved value changes, as it does when a certificate sets it, the control follows.
    """
    if st.session_state.setdefault(session.key(run.id, f"saved {name}"), saved) != saved:
        session.choose(run.id, **{name: saved, f"saved {name}": saved})
    return session.choice(run.id, name, saved, parse)


def _whole_number(text: str) -> int:
    if not 0 <= (number := int(text)) <= _LARGEST:
        raise ValueError(text)
    return number


def _kinds(text: str) -> list[Kind]:
    return [kind for kind in KINDS if kind in text]


def show(outcome: Outcome) -> None:
    """Show the panel beside the table: the totals, the controls, and any advice and warnings."""
    run, scores = outcome.run, outcome.findings.scores
    markup.show(tally(outcome))

    with st.container():
        _purpose(outcome)
    _strictness(outcome)
    _label_fit(outcome)
    with st.expander("Exact thresholds"):
        _slider(outcome, _EMBEDDING, funnel.embedding_histogram(scores.embedding))
        if outcome.policy.has_judge:
            _slider(outcome, _SCORE, funnel.score_histogram(scores.judge))
    with st.expander("Rules"):
        _rules(run)
    with st.container():
        judge_rest.show(outcome)
    with st.container():
        save_policy.show(outcome)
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
    """Draw the Strictness slider.

    One step is one point of the judge's score or, without a judge, 0.05 of the embedding score.
    """
    run = outcome.run
    name, step = ("min_score", 1) if outcome.policy.has_judge else ("min_embedding", 0.05)
    level = min(int(round(getattr(outcome.policy, name) / step, 6)), 10)

    def move_to(chosen: int) -> None:
        session.choose(run.id, **{name: round(chosen * float(step), 2)})

    with st.container(key="strictness"):
        st.slider("**Strictness**", 0, 10, level, **session.showing(run.id, "strictness", level, move_to))
        markup.show(tag("p", tag("span", "Keep more"), tag("span", "Keep fewer"), css="rf-small rf-ends"))


def _rules(run: Run) -> None:
    for name, label, step in (
        ("max_age_days", "Greatest age, in days", 365),
        ("min_snippet_chars", "Shortest text, in characters", 10),
    ):
        key = session.key(run.id, name)
        st.number_input(label, 0, step=step, key=key, help="0 turns it off.", persist_state="session")
    key = session.key(run.id, "blocked_kinds")
    st.multiselect("Blocked kinds", KINDS, key=key, placeholder="None", persist_state="session")
    if domains := run.reviewed_policy.rules.blocked_domains:
        markup.small(f"Blocked domains: {shorten(', '.join(domains), 300)}")


def _next_step(outcome: Outcome) -> None:
    """Suggest what to do next with a finished run: label what is left, or certify the filter."""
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
        session.link("calibrate", "Certify the filter", ":material/verified:", step="4. Certify")


def tally(outcome: Outcome) -> Html:
    """Return the totals of kept, dropped and remaining candidates, as HTML."""
    decisions = outcome.decisions
    unread = not_reviewed(outcome)
    kept = count(outcome, decisions.keep & ~unread)
    dropped = count(outcome, decisions.drop)
    rest = int((decisions.unjudged | unread).sum())
    totals = (
        tag("div", tag("b", f"{kept.total:,}"), tag("span", "kept"), css="kept"),
        tag("div", tag("b", f"{dropped.total:,}"), tag("span", "dropped"), css="dropped"),
        tag(
            "div",
            tag("b", f"{rest:,}"),
            tag("span", NOT_REVIEWED if unread.any() else "unjudged"),
            css="unjudged",
        ),
    )
    return tag(
        "div",
        tag("div", *totals, css="rf-tally"),
        tag("p", f"Kept: {kept}", css="rf-small"),
        tag("p", f"Dropped: {dropped}", css="rf-small"),
    )


def _slider(outcome: Outcome, slider: Slider, counts: tuple[int, ...]) -> None:
    threshold = getattr(outcome.policy, slider.name)

    def move_to(chosen: float) -> None:
        session.choose(outcome.run.id, **{slider.name: chosen})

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
            threshold,
            step=10.0**-slider.digits,
            format=f"%.{slider.digits}f",
            label_visibility="collapsed",
            **session.showing(outcome.run.id, slider.name, threshold, move_to),
        )


def _histogram(counts: tuple[int, ...], width: float, threshold: float) -> Html:
    """Return a histogram of scores, as HTML, that marks how much of each bar is below the threshold."""
    bars = []
    for place, size in enumerate(counts):
        height = max(size / max(counts), 0.04) if size else 0  # a lone candidate must still show
        below = min(max(threshold / width - place, 0), 1)
        span = f"{place}" if width == 1 else f"{place * width:.2f} to {(place + 1) * width:.2f}"
        hint = f"{span}: {counted(size, 'candidate')}"
        bars.append(tag("i", style=f"height: {height:.0%}; --cut: {below:.0%}", title=hint))
    return tag("div", *bars, css="rf-histogram")


def _label_fit(outcome: Outcome) -> None:
    """Say how well the settings being tried agree with the labels."""
    found = label_fit(outcome)
    if not found.keeps + found.drops:
        markup.small("Keep or drop a few sources, and this shows what a setting would cost you.")
        return
    lines = []
    if found.keeps:
        lines.append(f"It would lose {found.lost:,} of the {found.keeps:,} you kept.")
    if found.drops:
        lines.append(f"It would let in {found.let_in:,} of the {found.drops:,} you dropped.")
    if found.unjudged:
        lines.append(f"It leaves {found.unjudged:,} unjudged.")
    agreeing = f"Agrees with {found.agreeing:,} of {counted(found.keeps + found.drops, 'label')}"
    markup.show(*(tag("p", line) for line in lines), tag("p", agreeing, css="rf-small"))


def _purpose(outcome: Outcome) -> None:
    """Draw the choice between looking for answers and for evidence, if the run's judge uses a purpose."""
    store, run = session.workspace().store, outcome.run
    used = outcome.findings.purpose
    judge = run.policy.judge
    if used is None or not judge.entry_point:
        return
    # An LLM's scores hold for one purpose only, so with an LLM the control shows the next run's purpose.
    chosen = used
    if judge.is_told_the_purpose:
        chosen = purpose_of(run.question.text, next_policy(store, run).judge.purpose)

    def save(purpose: Purpose) -> None:
        policies.set_purpose(store, run, purpose, access.person())

    st.segmented_control(
        "**Looking for**",
        list(_NAMES),
        format_func=_NAMES.__getitem__,
        default=chosen,
        required=True,
        width="stretch",
        disabled=not access.is_admin(),
        **session.showing(run.id, "purpose", chosen, save),
    )
    if chosen == used:
        markup.small(_MEANINGS[used])
    else:
        markup.small(f"This run was judged for {used}. The judge is told {chosen} when it scores again.")
        judge_rest.score_again_button(run, "score for the purpose")
