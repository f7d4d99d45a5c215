"""Giving each reviewer their own cards."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice

from rankfilter.decisions import causes
from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain.records import Candidate, Label, LabelEvent
from rankfilter.store import Store
from rankfilter.support.arrays import Mask
from rankfilter.support.text import digest

DECK = 64  # sent ahead, so that the browser can go on alone
_CLAIMED = 4


def is_shared(candidate: Candidate, overlap: float) -> bool:
    """Whether two people are to label it. A larger share only adds candidates."""
    return int(digest(candidate.identity.keys[0])[:8], 16) < overlap * 16**8


def wants_label(candidate: Candidate, events: Sequence[LabelEvent], reviewer: str, overlap: float) -> bool:
    labellers = {event.reviewer for event in events if event.label and not event.overruled}
    return not labellers or (
        reviewer not in labellers and len(labellers) == 1 and is_shared(candidate, overlap)
    )


def due_to(
    reviewer: str, outcome: Outcome, overlap: float, revisited: Label | None, since: int
) -> Callable[[int], bool]:
    """What is still to be dealt. One that is `revisited` is, until they label it after the event `since`."""
    standings, blocked = outcome.standings, outcome.decisions.by(causes.BLOCKED)

    def due(index: int) -> bool:
        events = standings.events.get(index, ())
        if revisited:
            return bool(standings.labels[index] == revisited) and not any(
                e.id > since and e.reviewer == reviewer and not e.undoes and e.changed == "label"
                for e in events
            )
        return not blocked[index] and wants_label(
            outcome.findings.candidates[index], events, reviewer, overlap
        )

    return due


def reviewed(outcome: Outcome) -> tuple[Mask, int]:
    """For the stopping test: which were keeps, in the order that they were labelled; and of how many in all.

    Unsure and disputed ones count as keeps, which makes the test more careful.
    """
    standings, reviewable = outcome.standings, ~outcome.decisions.by(causes.BLOCKED)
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
    """The next indexes. The first few are claimed, and stay first however the order changes.

    `places` gives each candidate's index by its id.
    """
    with store.transaction():
        held = store.claims.held(deck)
        own = held.pop(reviewer, [])
        taken = {id_ for ids in held.values() for id_ in ids}
        free = (
            i
            for i in order
            if due(i) and (candidates[i].id not in taken or is_shared(candidates[i], overlap))
        )
        head = [index for id_ in own if (index := places.get(id_)) is not None and due(index)]
        dealt = list(dict.fromkeys([*head, *islice(free, DECK)]))[:DECK]
        store.claims.claim(deck, reviewer, [candidates[index].id for index in dealt[:_CLAIMED]])
    return dealt
