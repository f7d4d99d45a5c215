"""The numbers of a PRISMA 2020 flow diagram, up to the screening of titles and abstracts."""

from collections import Counter
from dataclasses import dataclass

from rankfilter.decisions import causes
from rankfilter.decisions.criteria import failed_criterion
from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain.records import Label, LabelEvent
from rankfilter.exchange.writers import as_file
from rankfilter.store import Store


@dataclass(frozen=True)
class Box:
    name: str
    parts: dict[str, int]

    @property
    def total(self) -> int:
        return sum(self.parts.values())


@dataclass(frozen=True)
class Flow:
    """Each record is in one of the boxes from `duplicates` on, so these add up to `identified`."""

    identified: Box
    duplicates: Box
    automated: Box
    unread: Box
    excluded: Box
    undecided: Box
    included: Box

    @property
    def screened(self) -> Box:
        return Box(
            "Records screened by people",
            {"": self.excluded.total + self.undecided.total + self.included.total},
        )

    def rows(self) -> list[tuple[str, str, int]]:
        """Each box's total, and then its parts."""
        before = (self.identified, self.duplicates, self.automated, self.unread)
        return [
            (box.name, part, count)
            for box in (*before, self.screened, self.excluded, self.undecided, self.included)
            for part, count in ({"": box.total} | box.parts).items()
        ]

    def as_csv(self) -> bytes:
        return as_file("csv", ("box", "part", "records"), self.rows())


def flow(store: Store, outcome: Outcome) -> Flow:
    """A person's keep or drop counts as theirs, also where the filter would have decided the same."""
    sources = {
        report.name: 0 for run in outcome.runs for report in store.runs.source_reports(run.id).values()
    }
    if outcome.whole:
        sources |= Counter(member.hit.source for group in outcome.whole.members.values() for member in group)
    else:
        sources |= {name: len(ids) for name, ids in store.candidates.by_source(outcome.run.id).items()}
    automated, unread, excluded, undecided, included = (Counter[str]() for _ in range(5))
    for index, label in enumerate(outcome.standings.labels.tolist()):
        cause = outcome.decisions.cause(index)
        if label == Label.DROP:
            excluded[_reason(outcome.standings.events[index])] += 1
        elif outcome.uncut.cause(index).stage == "labels":
            included[""] += 1
        elif label >= Label.UNSURE:
            undecided["unsure" if label == Label.UNSURE else "reviewers disagree"] += 1
        elif cause is causes.RULED_OUT:
            excluded[failed_criterion(outcome, index)] += 1
        elif cause is causes.UNMET:
            automated[f"not met: {failed_criterion(outcome, index)}"] += 1
        elif cause.outcome == "drop":
            automated[cause.fate] += 1
        else:
            unread["passed by the filter" if cause.outcome == "keep" else "not scored by the filter"] += 1
    return Flow(
        Box("Records identified", sources),
        Box("Duplicate records removed", {"": sum(sources.values()) - len(outcome.findings.candidates)}),
        *(
            Box(name, dict(parts.most_common()))
            for name, parts in (
                ("Records marked as ineligible by automation tools", automated),
                ("Records not screened", unread),
                ("Records excluded", excluded),
                ("Records awaiting a decision", undecided),
                ("Records included at this stage", included),
            )
        ),
    )


def _reason(events: tuple[LabelEvent, ...]) -> str:
    """One for each record: the latest that was given, with a ruling's before any other."""
    drops = [event for event in events if event.label == "drop" and event.drop_reason]
    return (
        max(drops, key=lambda event: (not event.overruled, event.id)).drop_reason
        if drops
        else "no reason given"
    )
