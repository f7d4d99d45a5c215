"""What reviewers said about duplicates. It holds for every question, and for later runs."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from rankfilter.domain.identity import Identity


@dataclass(frozen=True, slots=True)
class Regrouping:
    """`detach` and `attach` name a hit's fingerprint; `part` and `join` name two documents' keys."""

    kind: Literal["detach", "attach", "part", "join"]
    key: str
    other: str = ""
    reviewer: str = ""


@dataclass(frozen=True)
class Regroupings:
    last_id: int = 0
    detached: frozenset[str] = frozenset()  # hits that are not the document that their keys name
    apart: frozenset[frozenset[str]] = frozenset()
    joined: Mapping[frozenset[str], str] = field(default_factory=dict)  # with the reviewer
    attached: frozenset[str] = frozenset()  # hits that are that document, whatever else they say

    @classmethod
    def of(cls, log: Iterable[Regrouping], last_id: int = 0) -> "Regroupings":
        """The latest regrouping on a hit or a pair stands."""
        latest = {
            frozenset(filter(None, (regrouping.key, regrouping.other))): regrouping for regrouping in log
        }
        return cls(
            last_id,
            frozenset(regrouping.key for regrouping in latest.values() if regrouping.kind == "detach"),
            frozenset(pair for pair, regrouping in latest.items() if regrouping.kind == "part"),
            {pair: regrouping.reviewer for pair, regrouping in latest.items() if regrouping.kind == "join"},
            frozenset(regrouping.key for regrouping in latest.values() if regrouping.kind == "attach"),
        )

    def narrow(self, labelled: Identity, shown: Sequence[str]) -> Identity:
        """A split leaves a group's label on the hit that was displayed.

        `shown` is that hit's fingerprint, its document's key, and its other keys.
        """
        hit, document, *_ = shown
        if hit in self.detached and hit != document:
            return Identity((hit,))
        keys = tuple(key for key in labelled.keys if frozenset((key, document)) not in self.apart)
        if keys != labelled.keys:
            return Identity(keys, tuple(alias for alias in labelled.aliases if alias in shown))
        # Another hit of the group may turn out to be another work, and then goes by its fingerprint.
        return Identity(keys, tuple(a for a in labelled.aliases if a == hit or not a.startswith("hit:")))
