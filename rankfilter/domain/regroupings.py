"""What reviewers said about duplicates. It holds for every question, and for later runs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from rankfilter.domain.identity import Identity


@dataclass(frozen=True, slots=True)
class Regrouping:
    """One entry of the log of changes to groups. Each makes every page read its labels again.

    What `key` and `other` hold depends on the kind. `detach` and `attach` name a hit's fingerprint, `part`
    and `join` name two documents' keys, `undo` and `redo` name an action, and `rename` holds a reviewer's two
    names.
    """

    kind: Literal["detach", "attach", "part", "join", "undo", "redo", "rename"]
    key: str
    other: str = ""
    reviewer: str = ""
    action: str = ""


@dataclass(frozen=True)
class Regroupings:
    """The splits and joins that stand now."""

    last_id: int = 0
    detached: frozenset[str] = frozenset()  # hits that are not the document that their keys name
    apart: frozenset[frozenset[str]] = frozenset()
    joined: Mapping[frozenset[str], str] = field(default_factory=dict)  # with the reviewer
    attached: frozenset[str] = frozenset()  # hits that are that document, whatever else they say
    unjoined: frozenset[frozenset[str]] = frozenset()  # pairs whose join was undone

    @classmethod
    def of(cls, log: Sequence[Regrouping], last_id: int = 0) -> "Regroupings":
        """Fold the log. For each hit or pair, the latest entry that was not undone stands."""
        turns = {each.key: each.kind for each in log if each.kind in ("undo", "redo")}
        named = [(frozenset(filter(None, (each.key, each.other))), each) for each in log]
        latest = {pair: each for pair, each in named if turns.get(each.action) != "undo"}
        return cls(
            last_id,
            frozenset(regrouping.key for regrouping in latest.values() if regrouping.kind == "detach"),
            frozenset(pair for pair, regrouping in latest.items() if regrouping.kind == "part"),
            {pair: regrouping.reviewer for pair, regrouping in latest.items() if regrouping.kind == "join"},
            frozenset(regrouping.key for regrouping in latest.values() if regrouping.kind == "attach"),
            frozenset(pair for pair, each in named if each.kind == "join" and pair not in latest),
        )

    def narrow(self, labelled: Identity, shown: Sequence[str]) -> Identity:
        """Return the identity that a label has after any splits of its group.

        A split leaves the label on the hit that was displayed. `shown` is that hit's fingerprint, its
        document's key, and its other keys.
        """
        hit, document, *_ = shown
        if hit in self.detached and hit != document:
            return Identity((hit,))
        pairs = {key: frozenset((key, document)) for key in labelled.keys}
        keys = tuple(
            key for key, pair in pairs.items() if pair not in self.apart and pair not in self.unjoined
        )
        if keys != labelled.keys:
            return Identity(keys, tuple(alias for alias in labelled.aliases if alias in shown))
        # Another hit of the group may turn out to be another work, and then goes by its fingerprint.
        return Identity(keys, tuple(a for a in labelled.aliases if a == hit or not a.startswith("hit:")))
