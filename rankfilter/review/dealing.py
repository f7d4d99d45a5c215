"""The queues that need no learning, and giving each reviewer their own cards."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice

import numpy as np

from rankfilter.decisions import causes
from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain.label_state import ruling_of
from rankfilter.domain.records import Candidate, Label, LabelEvent
from rankfilter.store import Store
from rankfilter.support.arrays import Floats, Indexes, Mask
from rankfilter.support.text import digest

DECK = 64  # cards sent ahead, so that the browser can go on alone
_TEAM_DECK = 16  # so that the best cards are shared out
_NEXT = 4  # cards at the front of a deck, which keep their place


def is_shared(candidate: Candidate, overlap: float) -> bool:
    """Return True if two people are to label this candidate.

    `overlap` is the share of such candidates. The choice goes by a hash, so a larger share only adds some.
    """
    return int(digest(candidate.identity.keys[0])[:8], 16) < overlap * 16**8


def wants_label(candidate: Candidate, events: Sequence[LabelEvent], reviewer: str, overlap: float) -> bool:
    """Return True if the candidate has no ruling, and needs a first label or this reviewer's second one."""
    if ruling_of(events):
        return False
    labellers = {event.reviewer for event in events if event.label and not event.overruled}
    if not labellers:
        return True
    return reviewer not in labellers and len(labellers) == 1 and is_shared(candidate, overlap)


def is_hidden_from(reviewer: str, events: Sequence[LabelEvent]) -> bool:
    """Return True if others' labels are to be hidden, because this reviewer has not yet given their own.

    A ruling ends the hiding.
    """
    labellers = {event.reviewer for event in events if event.label}
    return bool(labellers) and reviewer not in labellers and not ruling_of(events)


def ineligible(outcome: Outcome) -> Mask:
    """Return which candidates the queues leave out, as blocked or excluded by the question's rules."""
    return outcome.decisions.by(causes.BLOCKED, causes.OUTSIDE_DATES, causes.OTHER_SITE, causes.FAILS_QUERY)


def due_to(
    reviewer: str, outcome: Outcome, overlap: float, revisited: Label | None, since: int
) -> Callable[[int], bool]:
    """Return a function that tells, by index, whether a candidate is still to be dealt to this reviewer.

    In a queue that revisits a label, each candidate with the label `revisited` is due until the reviewer
    labels it after the event `since`.
    """
    standings, left_out = outcome.standings, ineligible(outcome)

    def due(index: int) -> bool:
        events = standings.events.get(index, ())
        if revisited:
            return bool(standings.labels[index] == revisited) and not any(
                e.id > since and e.reviewer == reviewer and not e.undoes and e.changed == "label"
                for e in events
            )
        return not left_out[index] and wants_label(
            outcome.findings.candidates[index], events, reviewer, overlap
        )

    return due


def reviewed(outcome: Outcome) -> tuple[Mask, int]:
    """Return the stopping test's inputs: which labels were keeps, in order, and how many can be reviewed.

    Unsure and disputed labels count as keeps, which makes the test more careful.
    """
    standings, reviewable = outcome.standings, ~ineligible(outcome)
    labelled = ((standings.labels != Label.NONE.value) & reviewable).nonzero()[0].tolist()
    in_order = sorted(labelled, key=standings.first_labelled.__getitem__)
    return standings.labels[in_order] != Label.DROP.value, int(reviewable.sum())


def deal(
    store: Store,
    deck: str,
    reviewer: str,
    candidates: Sequence[Candidate],
    places: Mapping[int, int],
    order: Iterable[int],
    due: Callable[[int], bool],
    overlap: float = 0,
) -> list[int]:
    """Claim the reviewer's next cards, and return their indexes.

    The first few stay first however the order changes. `places` gives each candidate's index by its id.
    """
    with store.transaction():
        held = {
            name: [index for id_ in ids if (index := places.get(id_)) is not None]
            for name, ids in store.claims.held(deck).items()
        }
        own = held.pop(reviewer, [])
        theirs = [
            [i for i in hand if due(i) and not is_shared(candidates[i], overlap)] for hand in held.values()
        ]
        size = _TEAM_DECK if held else DECK
        wanted = list(islice(filter(due, order), DECK * (len(held) + 1)))
        # A colleague's browser hears of a change long before it reaches the back of its deck.
        near = {index for hand in theirs for index in hand[: 2 * _TEAM_DECK]}
        spare = {index for hand in theirs for index in hand[max(_NEXT, len(hand) // 2) :]}
        free = [i for i in wanted if i not in near]
        if not free:  # colleagues hold all that is left, so take from the back of their decks
            free = [i for i in reversed(wanted) if i in spare]
        dealt = list(dict.fromkeys([*filter(due, own[:_NEXT]), *free]))[:size]
        taken = {index for hand in theirs for index in hand}.intersection(dealt)
        store.claims.claim(
            deck, reviewer, [candidates[i].id for i in dealt], [candidates[i].id for i in taken]
        )
    return dealt


def closest_to_the_threshold(outcome: Outcome) -> Indexes:
    """Return all indexes, sorted by each candidate's distance from the threshold that decided it.

    Those that a rule dropped, or that are unjudged, come last.
    """
    scores, policy, unaided = outcome.findings.scores, outcome.policy, outcome.unaided
    distance = np.select(
        [unaided.by(causes.HIGH_SCORE, causes.LOW_SCORE), unaided.by(causes.LOW_EMBEDDING, causes.NO_JUDGE)],
        [abs(scores.final - policy.min_score) / 10, abs(scores.embedding - policy.min_embedding)],
        np.inf,
    )
    return np.argsort(distance, kind="stable")


def scores_disagree(outcome: Outcome) -> Indexes:
    """Return the judged candidates' indexes, by how far apart the embedding and the judge rank them."""
    scores = outcome.findings.scores
    judged = np.flatnonzero(~np.isnan(scores.judge))
    gaps = abs(_places(scores.judge[judged]) - _places(scores.embedding[judged]))
    return judged[np.argsort(-gaps, kind="stable")]


def standing_at(outcome: Outcome, label: Label) -> Indexes:
    """Return the indexes of the candidates that have this label, best first."""
    order = outcome.findings.best_first
    return order[np.flatnonzero(outcome.standings.labels[order] == label.value)]


def _places(values: Floats) -> Floats:
    """Return the rank of each value. Equal values share the middle of their ranks."""
    ordered = np.sort(values)
    return (np.searchsorted(ordered, values, "left") + np.searchsorted(ordered, values, "right")) / 2
