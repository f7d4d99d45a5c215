"""Folding the log of corrected cells into what stands now."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rankfilter.domain.columns import Cell
from rankfilter.domain.identity import Identity
from rankfilter.domain.standings import Standings


class Correction(NamedTuple):
    """One entry of the log."""

    identity: Identity
    id: int
    uid: str
    reviewer: str
    column: str  # its key
    value: str  # empty gives the cell back to the filter
    undoes: str | None


@dataclass(frozen=True, eq=False)
class Corrections:
    standing: Mapping[int, Mapping[str, Correction]] = field(default_factory=dict)  # by index and column
    last_id: int = 0

    @classmethod
    def of(cls, log: Sequence[Correction], standings: Standings) -> "Corrections":
        """The latest correction of a cell that was not undone stands, whoever made it."""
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
