"""One policy against another, on the same labels."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from rankfilter.decisions.pool import Pool
from rankfilter.domain.policy import Policy
from rankfilter.stats.gain import Gain, gain
from rankfilter.support.text import counted, digest, percent
from rankfilter.tuning.agreement import Agreement, agreement, comparable
from rankfilter.tuning.split import Split
from rankfilter.workspace import Workspace


@dataclass(frozen=True, eq=False)
class Comparison:
    """This holds how an old and a new policy agree with the same labels."""

    before: Agreement
    after: Agreement

    @property
    def fixed(self) -> list[int]:
        """Return the indexes of the candidates that only the new policy decides rightly."""
        return list(np.flatnonzero(self.after.right & ~self.before.right).tolist())

    @property
    def broke(self) -> list[int]:
        """Return the indexes of the candidates that only the old policy decides rightly."""
        return list(np.flatnonzero(self.before.right & ~self.after.right).tolist())

    def describe(self) -> str:
        return f"fixed {len(self.fixed):,}, broke {len(self.broke):,}"


@dataclass(frozen=True, eq=False)
class Tested:
    """This holds a comparison on the test part, its gain in kappa, and which look at that part it was."""

    comparison: Comparison
    gain: Gain
    look: int

    def describe(self) -> str:
        found, pool = self.gain, self.comparison.after.pool
        return (
            f"{found.verdict.capitalize()}. On {counted(len(pool), 'test label')} of "
            f"{counted(len(pool.by_question), 'question')} it {self.comparison.describe()}, and "
            "kappa changes by "
            f"{found.value:+.2f} ({percent(round(found.confidence, 4))} interval: {found.low:+.2f} to "
            f"{found.high:+.2f})."
        )


def compare(workspace: Workspace, pool: Pool, old: Policy, new: Policy) -> Comparison:
    shared = comparable(workspace, pool, old, new)
    return Comparison(agreement(workspace, shared, old), agreement(workspace, shared, new))


def on_the_test_part(
    workspace: Workspace, split: Split, old: Policy, new: Policy, *, look: bool
) -> Tested | None:
    """Compare two policies on the test part. Return None if that has no labels to compare them on.

    With `look`, the comparison is counted as a look at the test part. Without it, nothing is counted, and the
    result is None unless this comparison was seen before.
    """
    store = workspace.store
    found = compare(workspace, split.test, old, new)
    before, after = found.before, found.after
    if not len(after.pool):
        return None
    name = digest(
        new.judge.model_dump(),
        after.pool.ids,
        *(each.tolist() for each in (after.wanted, before.kept, after.kept)),
    )
    if look:
        events = split.both.labelled(store.labels.since).events.values()
        number = store.tuning.look(name, new.judge, (event.id for standing in events for event in standing))
    elif not (number := store.tuning.look_number(name)):
        return None
    return Tested(found, gain(after.wanted, before.kept, after.kept, after.groups, number), number)


def as_json(found: Agreement) -> dict[str, Any]:
    """Return the measures as plain values. One that is not defined is None."""
    if not len(found.pool):
        return {"labels": 0}

    def plain(value: float) -> float | None:
        return None if np.isnan(value) else round(value, 4)

    return {
        "labels": len(found.pool),
        "questions": len(found.pool.by_question),
        "lost": found.confusion.lost,
        "let_in": found.confusion.let_in,
        **{
            name: {key: plain(value) for key, value in vars(each).items()}
            for name, each in found.estimates().items()
        },
    }
