"""Giving each reviewer their own cards."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice

from rankfilter.domain.records import Candidate, LabelEvent
from rankfilter.store import Store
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
