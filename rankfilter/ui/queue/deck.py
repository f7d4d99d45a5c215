"""A run's queues, and the cards that the chosen queue deals to a reviewer."""

from collections.abc import Callable, Sequence
from dataclasses import astuple

import streamlit as st

from rankfilter.decisions.explain import unaided_why
from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain.records import Label, LabelEvent
from rankfilter.review import dealing, final_check
from rankfilter.review.likeliest import Refitting
from rankfilter.store.actions import place_of
from rankfilter.support.arrays import Indexes
from rankfilter.support.text import counted, digest
from rankfilter.ui.shell import access, markup, session
from rankfilter.ui.widgets import cards, screening_form, words

_LIKELIEST, _UNSURE, _CONFLICTS = "Likeliest keeps", "Unsure", "Conflicts"
FINAL_CHECK = "Final check"
_REVISITS = {_UNSURE: Label.UNSURE, _CONFLICTS: Label.CONFLICT}


@st.cache_resource(max_entries=4, show_spinner=False)
def _refitting(version: object, _outcome: Outcome) -> Refitting:
    """Return the object that learns the queue's order from labels, which all tabs share.

    Only `version` is the cache's key, since Streamlit ignores an argument that starts with an underscore.
    """
    return Refitting(session.workspace().store, _outcome)


def _likeliest(outcome: Outcome) -> Indexes:
    """Return the candidates with the likeliest keeps first, and warn if learning from the labels failed."""
    run = outcome.run
    # The bit length grows whenever the hints have doubled, and the learning then starts anew.
    hinted = len(outcome.findings.hints).bit_length()
    refitting = _refitting((run.id, run.candidate_count, run.status, outcome.grouping, hinted), outcome)
    if refitting.failed:
        markup.notice(
            "warning", "The queue could not learn from the labels, and keeps its order; the log says why."
        )
    return refitting.order(outcome)


_QUEUES: dict[str, Callable[[Outcome], Indexes]] = {
    _LIKELIEST: _likeliest,
    "Near the threshold": dealing.closest_to_the_threshold,
    "Scores disagree": dealing.scores_disagree,
    _UNSURE: lambda outcome: dealing.standing_at(outcome, Label.UNSURE),
    _CONFLICTS: lambda outcome: dealing.standing_at(outcome, Label.CONFLICT),
}


def is_likeliest_first(run_id: int) -> bool:
    """Return True if this tab deals the likeliest keeps first."""
    return bool(st.session_state.get(session.key(run_id, "queue")) == _LIKELIEST)


def show(outcome: Outcome) -> None:
    """Draw the choice of queue and its options, and show that queue's next card."""
    workspace = session.workspace()
    run = outcome.run
    reviewer = access.reviewer()
    check = next(iter(final_check.checks(workspace.store, outcome)), None)
    queues = dict(_QUEUES)
    if check:
        queues[FINAL_CHECK] = lambda _: check.waiting
    names = list(queues)
    session.choice(run.id, "queue", _LIKELIEST, lambda text: names[names.index(text)])
    session.choice(run.id, "new", False, lambda text: text == "True")
    session.choice(run.id, "blind", False, lambda text: text == "True")
    with st.container(horizontal=True, vertical_alignment="center", key="queue-options"):
        name = st.segmented_control(
            "Queue",
            names,
            required=True,
            key=session.key(run.id, "queue"),
            label_visibility="collapsed",
            persist_state="session",
        )
        blind = st.toggle("Hide scores", key=session.key(run.id, "blind"), persist_state="session")
        only_new = outcome.novelty.is_repeat and st.toggle(
            "Only new", key=session.key(run.id, "new"), persist_state="session"
        )
        screening_form.show(run.question.id)

    findings, standings = outcome.findings, outcome.standings
    overlap = workspace.settings().team.overlap
    opened = session.remembered("queue opened", (run.id, name, session.visit()), lambda: standings.last_id)
    due = dealing.due_to(reviewer, outcome, overlap, _REVISITS.get(str(name)), opened)
    with st.container():
        order = queues[str(name)](outcome)
    if name == FINAL_CHECK:  # the whole sample is due, and must be judged by its text alone
        blind, only_new = True, False
        due = set(order.tolist()).__contains__

    def is_due(index: int) -> bool:
        return (not only_new or bool(outcome.novelty.new[index])) and due(index)

    dealt = dealing.deal(
        workspace.store,
        f"run {run.id}",
        reviewer,
        findings.candidates,
        findings.places,
        cards.undone_first(map(int, order), findings.places),
        is_due,
        overlap,
    )
    question = workspace.store.questions.get(run.question.id)
    # Where two people label the same cards, a colleague's corrections of cells must stay unseen.
    cells_from = findings if overlap else outcome
    deck = []
    for index in dealt:
        own = standings.own(index, reviewer)
        deck.append(
            cards.card(
                question,
                findings.candidates[index],
                own.note if own else "",
                None if blind else _scores(outcome, index),
                new=outcome.novelty.stands_out(index),
                dispute=_dispute(standings.events[index]) if name == _CONFLICTS else "",
                cells=None if blind else cells_from.cells(index),
            )
        )
    held_by_others = 0 if dealt else sum(map(is_due, map(int, order)))
    empty = "Nothing is left for you in this queue. Choose another, or hand the run over."
    if held_by_others:
        empty = (
            f"A colleague is working on the last {counted(held_by_others, 'card')}. Any that they leave for "
            "ten minutes come to you; or label them now in Review."
        )
    place = place_of(run.id)
    if check and name == FINAL_CHECK:  # so that Undo never reaches a label from before the check
        place += f", final check {check.attempt.number}"
    cards.show(
        f"{run.id} {name} {blind} {only_new} {check and check.attempt.number}",
        deck,
        "ruling" if name == _CONFLICTS else "queue",
        empty,
        place,
        digest(astuple(workspace.store.questions.screening(question.id))),
    )
    if held_by_others:
        st.button("Look again", icon=":material/refresh:")
    elif not dealt:
        session.link("review", "Go to Review, for the brief", ":material/checklist:", run=str(run.id))


def _dispute(events: Sequence[LabelEvent]) -> str:
    """Return the text for a card in conflict, which gives the reviewers' labels and asks for a ruling."""
    return f"{words.reviews(events)}. Your label here is a ruling, and settles it."


def _scores(outcome: Outcome, index: int) -> dict[str, object]:
    """Return the scores and the decision that a card shows, with a line of text about them.

    The decision is the filter's own, without labels. One that used labels would tell what a colleague said.
    """
    findings = outcome.findings
    decision = outcome.unaided.word(index)
    verdict = f"{decision}: {words.plainly(unaided_why(outcome, index))}"
    if decision == "keep" and outcome.only_ranks:
        verdict = "only ranked"
    embedding, judge = findings.embedding_score(index), findings.judge_score(index)
    text = (
        f"Embedding {markup.score(embedding)} · score {words.score(findings, index)} · {verdict}. "
        f"{words.without_repeating(findings.reason(index), findings.candidates[index].snippet[:500])}"
    )
    return {"embedding_score": embedding, "judge_score": judge, "decision": decision, "text": text}
