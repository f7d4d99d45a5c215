"""Folding a question's label log into where each candidate stands now."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from rankfilter.domain.identity import IdentityIndex
from rankfilter.domain.records import Candidate, Label, LabelEvent


@dataclass(frozen=True, eq=False)
class Standings:
    labels: NDArray[np.int8]  # a `Label` for each candidate
    events: Mapping[int, tuple[LabelEvent, ...]]  # by candidate index: those that no later one replaced
    first_labelled: Mapping[int, int]  # by candidate index: the id of its first event
    last_id: int
    _index: IdentityIndex

    @classmethod
    def blank(cls, candidates: Sequence[Candidate]) -> "Standings":
        index = IdentityIndex([candidate.identity for candidate in candidates])
        return cls(np.zeros(len(candidates), dtype=np.int8), {}, {}, 0, index)

    def after(self, log: Sequence[LabelEvent]) -> "Standings":
        """Costs as much as the new events, not the whole log."""
        if not log:
            return self
        labels, events, first = self.labels.copy(), dict(self.events), dict(self.first_labelled)
        changed = {}
        for event in log:
            for index in self._index.matching(event.identity):
                changed[index] = events[index] = _with(events.get(index, ()), event)
                first.setdefault(index, event.id)
        labels[list(changed)] = list(map(settle, changed.values()))
        return replace(self, labels=labels, events=events, first_labelled=first, last_id=log[-1].id)

    def notes(self, index: int) -> str:
        return joined_notes(self.events.get(index, ()))

    def is_pinned(self, index: int) -> bool:
        return any(event.pin for event in self.events.get(index, ()))

    def own(self, index: int, reviewer: str) -> LabelEvent | None:
        return next(
            (
                event
                for event in reversed(self.events.get(index, ()))
                if event.reviewer == reviewer and not event.is_ruling
            ),
            None,
        )


def joined_notes(events: Sequence[LabelEvent]) -> str:
    notes = [event for event in events if event.note]
    return notes[0].note if len(notes) == 1 else "; ".join([f"{e.reviewer}: {e.note}" for e in notes])


def standing_of(candidate: Candidate, history: Sequence[LabelEvent]) -> tuple[LabelEvent, ...]:
    return Standings.blank([candidate]).after(history).events.get(0, ())


def _with(standing: Sequence[LabelEvent], event: LabelEvent) -> tuple[LabelEvent, ...]:
    if event.is_ruling:  # the labels that it settles stay on record
        stands = bool(event.label or not event.undoes)
        return (
            *(earlier._replace(overruled=stands) for earlier in standing if not earlier.is_ruling),
            *[event] * stands,
        )
    kept, first = [], None
    for earlier in standing:
        if (
            earlier.reviewer != event.reviewer
            or earlier.is_ruling
            or set(event.identity.names).isdisjoint(earlier.identity.names)
        ):
            kept.append(earlier)
        else:
            first = earlier.first_label
            if earlier.overruled and event.changed != "label":
                event = event._replace(overruled=True)
    return (*kept, event._replace(first_label=event.label and (first or event.label)))


def settle(events: Iterable[LabelEvent]) -> Label:
    """Being unsure abstains: it stands only while nobody is sure."""
    given = {event.label for event in events if not event.overruled}
    if "keep" in given:
        return Label.CONFLICT if "drop" in given else Label.KEEP
    if "drop" in given:
        return Label.DROP
    return Label.UNSURE if "unsure" in given else Label.NONE
