"""A PRISMA 2020 flow diagram and its numbers, up to the screening of titles and abstracts."""

import textwrap
from collections import Counter, defaultdict
from dataclasses import dataclass

from rankfilter.decisions import causes
from rankfilter.decisions.criteria import failed_criterion
from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain.columns import not_met
from rankfilter.domain.records import BY_HAND, Label, LabelEvent
from rankfilter.exchange.templates import render
from rankfilter.exchange.writers import as_file
from rankfilter.store import Store
from rankfilter.support.text import one_line, shorten

_LINE, _PADDING, _GAP, _TOP = 17, 12, 30, 56
_COLUMN_CHARS = 41


@dataclass(frozen=True)
class Box:
    """One count in the diagram, split into named parts such as sources or reasons."""

    name: str
    parts: dict[str, int]

    @property
    def total(self) -> int:
        return sum(self.parts.values())


@dataclass(frozen=True)
class Flow:
    """All the diagram's counts. The boxes from `duplicates` to `sought` add up to `identified`.

    Sources that were added by hand have a column of their own, whose two boxes add up to `added`.
    """

    identified: Box
    duplicates: Box
    automated: Box
    unread: Box
    excluded: Box
    undecided: Box
    sought: Box
    added: Box
    added_not_sought: Box
    added_sought: Box

    @property
    def screened(self) -> Box:
        return Box("Records screened", {"": self.excluded.total + self.undecided.total + self.sought.total})

    def rows(self) -> list[tuple[str, str, int]]:
        """Return each box's total, and then its parts."""
        boxes = [self.identified, self.duplicates, self.automated, self.unread]
        boxes += [self.screened, self.excluded, self.undecided, self.sought]
        if self.added.total:
            boxes += [self.added, self.added_not_sought, self.added_sought]
        return [
            (box.name, part, count) for box in boxes for part, count in ({"": box.total} | box.parts).items()
        ]

    def as_csv(self) -> bytes:
        return as_file("csv", ("box", "part", "records"), self.rows())


def flow(store: Store, outcome: Outcome) -> Flow:
    """Count the records in each box of the diagram.

    A person's keep or drop counts as theirs, even where the filter would have decided the same.
    """
    sources, searched = _searches(store, outcome)
    added = Box("Records identified by other methods", {BY_HAND: sources.pop(BY_HAND, 0)})
    boxes: dict[str, Counter[str]] = defaultdict(Counter)
    for index, candidate in enumerate(outcome.findings.candidates):
        box, part = _place(outcome, index)
        if candidate.id in searched:
            boxes[box][one_line(part)] += 1
        elif box == "sought":
            boxes["added sought"][""] += 1
        else:
            boxes["added not sought"][one_line(part)] += 1
    if repeats := added.total - boxes["added sought"].total() - boxes["added not sought"].total():
        boxes["added not sought"]["duplicates"] = repeats

    def box_named(name: str, key: str) -> Box:
        return Box(name, dict(boxes[key].most_common()))

    found = sum(candidate.id in searched for candidate in outcome.findings.candidates)
    return Flow(
        Box("Records identified", sources),
        Box("Duplicate records removed", {"": sum(sources.values()) - found}),
        box_named("Records marked as ineligible by automation tools", "automated"),
        box_named("Records removed for other reasons", "unread"),
        box_named("Records excluded", "excluded"),
        box_named("Records awaiting a decision", "undecided"),
        box_named("Reports sought for retrieval", "sought"),
        added,
        box_named("Other methods: records not sought", "added not sought"),
        box_named("Other methods: reports sought for retrieval", "added sought"),
    )


def _searches(store: Store, outcome: Outcome) -> tuple[dict[str, int], set[int]]:
    """Return each source's number of records, and the ids of the candidates that a search or a file gave."""
    ids: dict[str, list[int]] = defaultdict(list)
    for run in outcome.runs:
        ids |= {report.name: [] for report in store.runs.source_reports(run.id).values()}
    if outcome.whole:
        for id_, members in outcome.whole.members.items():
            for member in members:
                ids[member.hit.source].append(id_)
    else:
        ids |= store.candidates.by_source(outcome.run.id)
    searched = {id_ for source, some in ids.items() if source != BY_HAND for id_ in some}
    return {source: len(some) for source, some in ids.items()}, searched


def _place(outcome: Outcome, index: int) -> tuple[str, str]:
    """Return a candidate's box, and its part of that box."""
    label = outcome.standings.labels.item(index)
    cause = outcome.decisions.cause(index)
    if label == Label.DROP:
        return "excluded", _reason(outcome.standings.events[index])
    if outcome.uncut.cause(index).stage == "labels":
        return "sought", ""
    if label >= Label.UNSURE:
        return "undecided", "unsure" if label == Label.UNSURE else "reviewers disagree"
    if cause is causes.RULED_OUT:
        return "excluded", not_met(failed_criterion(outcome, index))
    if cause is causes.UNMET:
        return "automated", not_met(failed_criterion(outcome, index))
    if cause.outcome == "drop":
        return "automated", cause.fate
    return "unread", "not screened" if cause.outcome == "keep" else "not screened, nor scored"


def _reason(events: tuple[LabelEvent, ...]) -> str:
    """Return one reason for dropping a record: the latest given, with a ruling's before any other."""
    drops = [event for event in events if event.label == "drop" and event.drop_reason]
    if not drops:
        return "no reason given"
    return max(drops, key=lambda event: (not event.overruled, event.id)).drop_reason


@dataclass(frozen=True)
class _Drawn:
    lines: list[tuple[str, bool]]  # each with whether it is a part

    @property
    def height(self) -> int:
        return len(self.lines) * _LINE + 2 * _PADDING


def as_svg(flow: Flow) -> bytes:
    """Draw three rows. Sources that were added by hand get two more columns, as "other methods"."""
    removed = [flow.duplicates, flow.automated, flow.unread]
    set_aside = [flow.excluded, flow.undecided] if flow.undecided.total else [flow.excluded]
    grid = [[[flow.identified], removed], [[flow.screened], set_aside], [[flow.sought], []]]
    if flow.added.total:
        grid[0] += [[flow.added], [flow.added_not_sought] if flow.added_not_sought.total else []]
        grid[2] += [[flow.added_sought]]
    rows = []
    top = _TOP
    for cells in grid:
        drawn = [_Drawn([line for box in cell for line in _lines(box)]) for cell in cells]
        height = max(92, *(cell.height for cell in drawn))
        rows.append({"cells": drawn, "top": top, "height": height})
        top += height + _GAP
    return render("prisma.svg", rows=rows, height=top + 6, line=_LINE, has_added=flow.added.total).encode()


def _lines(box: Box) -> list[tuple[str, bool]]:
    entries = [(box.name, box.total, False), *((part, n, True) for part, n in box.parts.items() if part)]
    return [
        (line, is_part)
        for name, count, is_part in entries
        for line in textwrap.wrap(f"{shorten(name, 120)} (n\u00a0=\u00a0{count:,})", _COLUMN_CHARS)
    ]
