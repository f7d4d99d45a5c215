"""How two runs of one question differ, source by source."""

from dataclasses import dataclass

from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain.identity import matching


@dataclass(frozen=True)
class Difference:
    """Candidates go by their index in the old run, the new run or both, best first."""

    changed: list[tuple[int, int]]
    gone: list[int]
    added: list[int]
    same: int


def difference(old: Outcome, new: Outcome) -> Difference:
    before, after = ([candidate.identity for candidate in each.findings.candidates] for each in (old, new))
    in_new, in_old = matching(before, after), matching(after, before)
    order = old.findings.best_first.tolist()
    pairs = [(index, other) for index in order if (other := in_new[index]) is not None]
    changed = [(one, other) for one, other in pairs if old.decisions.word(one) != new.decisions.word(other)]
    return Difference(
        changed,
        [index for index in order if in_new[index] is None],
        [index for index in new.findings.best_first.tolist() if in_old[index] is None],
        len(pairs) - len(changed),
    )
