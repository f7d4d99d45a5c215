"""Folding a question's logs of labels and corrected cells into where each candidate stands now."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rankfilter.domain.columns import Cell
from rankfilter.domain.identity import Identity, IdentityIndex
from rankfilter.domain.records import Candidate, Label, LabelEvent

# When one reviewer's labels on two documents meet in a group, the first of these wins, since a wrong drop
# costs more than a wrong keep.
_PRECEDENCE = ("keep", "unsure", "drop", None)


@dataclass(frozen=True, eq=False)
class Standings:
    """Where each of a list of candidates stands, by the label log up to the event `last_id`."""

    labels: NDArray[np.int8]  # a `Label` for each candidate
    events: Mapping[int, tuple[LabelEvent, ...]]  # by candidate index: each reviewer's word, and any ruling
    first_labelled: Mapping[int, int]  # by candidate index: the id of its first event
    last_id: int
    _index: IdentityIndex
    _logs: Mapping[int, tuple[LabelEvent, ...]]

    @classmethod
    def blank(cls, candidates: Sequence[Candidate]) -> "Standings":
        """Return the standings of these candidates before any label."""
        index = IdentityIndex([candidate.identity for candidate in candidates])
        return cls(np.zeros(len(candidates), dtype=np.int8), {}, {}, 0, index, {})

    def after(self, log: Sequence[LabelEvent]) -> "Standings":
        """Return the standings after these further events.

        Only the candidates that have new events are worked out again, and not the whole log.
        """
        if not log:
            return self
        labels, events, first = self.labels.copy(), dict(self.events), dict(self.first_labelled)
        new = defaultdict(list)
        for event in log:
            for index in self._index.matching(event.identity):
                new[index].append(event)
        logs = {index: (*self._logs.get(index, ()), *added) for index, added in new.items()}
        for index, whole in logs.items():
            events[index] = standing = _folded(whole)
            labels[index] = settle(standing)
            first.setdefault(index, whole[0].id)
            if not standing:
                del events[index], first[index]
        return Standings(labels, events, first, log[-1].id, self._index, {**self._logs, **logs})

    def matching(self, identity: Identity) -> set[int]:
        """Return the indexes of the candidates that are this document."""
        return self._index.matching(identity)

    def notes(self, index: int) -> str:
        return joined_notes(self.events.get(index, ()))

    def is_pinned(self, index: int) -> bool:
        return any(event.pin for event in self.events.get(index, ()))

    def own(self, index: int, reviewer: str) -> LabelEvent | None:
        """Return a reviewer's own standing event on a candidate, or None. A ruling does not count."""
        return next(
            (
                event
                for event in reversed(self.events.get(index, ()))
                if event.reviewer == reviewer and not event.is_ruling
            ),
            None,
        )


def joined_notes(events: Sequence[LabelEvent]) -> str:
    """Return the events' notes as one text, with each reviewer's name if there are several."""
    notes = [event for event in events if event.note]
    return notes[0].note if len(notes) == 1 else "; ".join([f"{e.reviewer}: {e.note}" for e in notes])


def standing_of(candidate: Candidate, history: Sequence[LabelEvent]) -> tuple[LabelEvent, ...]:
    """Return the events that stand for one candidate after this history."""
    return Standings.blank([candidate]).after(history).events.get(0, ())


def ruling_of(standing: Sequence[LabelEvent]) -> LabelEvent | None:
    """Return the ruling with a label among these standing events, or None."""
    return next((event for event in standing if event.is_ruling and event.label), None)


def _folded(log: Sequence[LabelEvent]) -> tuple[LabelEvent, ...]:
    """Return the events that stand after one candidate's log: one for each reviewer, and any ruling.

    What was undone is left out, as if it had never happened.
    """
    if len(log) == 1 and not log[0].undoes:
        return (log[0]._replace(first_label=log[0].label),)
    undone = {event.undoes for event in log} & {event.uid for event in log}
    standing: list[LabelEvent] = []
    for event in log:
        if event.uid not in undone and event.undoes not in undone:
            standing = _with(standing, event.alone() if undone else event)
    by_reviewer = defaultdict(list)
    for event in standing:
        by_reviewer[event.reviewer, event.is_ruling].append(event)
    return tuple(map(_as_one, by_reviewer.values()))


def _with(standing: list[LabelEvent], event: LabelEvent) -> list[LabelEvent]:
    """Return the standing events after one more event."""
    if event.is_ruling and event.changed == "label":  # the labels that it settles stay on record
        stands = bool(event.label or not event.undoes)
        labels = [earlier._replace(overruled=stands) for earlier in standing if not earlier.is_ruling]
        return [*labels, event] if stands else labels
    names = set(event.identity.names)
    own = [
        earlier
        for earlier in standing
        if (earlier.reviewer, earlier.is_ruling) == (event.reviewer, event.is_ruling)
        and not names.isdisjoint(earlier.identity.names)
    ]
    before = _as_one(own) if own else event
    changes = ("label", "drop_reason", "overruled") if event.changed == "label" else (event.changed,)
    kept = {"label", "drop_reason", "overruled", "note", "pin"}.difference(changes)
    event = event._replace(**{name: getattr(before, name) for name in kept})
    ruling = ruling_of(standing)
    if ruling and event.changed == "label" and event.origin in ("table", "queue"):
        event = event._replace(overruled=event.reviewer != ruling.reviewer or event.origin == "queue")
    event = event._replace(first_label=event.label and (before.first_label or event.label))
    return [*(earlier for earlier in standing if earlier not in own), event]


def _as_one(own: Sequence[LabelEvent]) -> LabelEvent:
    """Merge one reviewer's events into one, so that nobody is in conflict with themselves.

    All the notes are kept, so that none hides another.
    """
    if len(own) == 1:
        return own[0]
    leading = min(reversed(own), key=lambda event: (event.overruled, _PRECEDENCE.index(event.label)))
    notes = "; ".join(dict.fromkeys(event.note for event in own if event.note))
    return leading._replace(note=notes, pin=max(event.pin for event in own))


def settle(events: Iterable[LabelEvent]) -> Label:
    """Return the label that these events give together, leaving out those that were overruled.

    An unsure reviewer abstains, so "unsure" stands only while nobody is sure.
    """
    given = {event.label for event in events if not event.overruled}
    if "keep" in given:
        return Label.CONFLICT if "drop" in given else Label.KEEP
    if "drop" in given:
        return Label.DROP
    return Label.UNSURE if "unsure" in given else Label.NONE


class Correction(NamedTuple):
    """One entry of the log of corrected cells."""

    identity: Identity
    id: int
    uid: str
    reviewer: str
    column: str  # the column's key
    value: str  # empty gives the cell back to the filter
    undoes: str | None


@dataclass(frozen=True, eq=False)
class Corrections:
    """The reviewers' corrections that stand for a list of candidates."""

    standing: Mapping[int, Mapping[str, Correction]] = field(default_factory=dict)  # by index and column
    last_id: int = 0

    @classmethod
    def of(cls, log: Sequence[Correction], standings: Standings) -> "Corrections":
        """Fold a log of corrections. A cell's latest one that was not undone stands, whoever made it."""
        undone = {event.undoes for event in log}
        latest: dict[int, dict[str, Correction]] = defaultdict(dict)
        for event in log:
            if not event.undoes and event.uid not in undone:
                for index in standings.matching(event.identity):
                    latest[index][event.column] = event
        standing = {
            index: {key: event for key, event in events.items() if event.value}
            for index, events in latest.items()
        }
        return cls(standing, log[-1].id if log else 0)

    def cells(self, index: int) -> dict[str, Cell]:
        return {key: Cell(event.value, by="reviewer") for key, event in self.standing.get(index, {}).items()}
