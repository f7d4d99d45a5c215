"""What a brief says, whatever its format. It quotes and counts, and makes no claim of its own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from urllib.parse import quote

from rankfilter.decisions.counts import NOT_REVIEWED
from rankfilter.decisions.criteria import how_checked
from rankfilter.decisions.queries import first_queries
from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain import addresses
from rankfilter.domain.citations import is_retracted
from rankfilter.domain.columns import Cell, Column
from rankfilter.domain.records import Hit
from rankfilter.exchange.method import method
from rankfilter.judges.substance import terms
from rankfilter.store import Store
from rankfilter.support import passages
from rankfilter.support.text import counted, in_single_lines, shorten


@dataclass(frozen=True)
class Entry:
    """One kept source, as a brief lists it."""

    number: int
    cited: Hit  # one version of the work, whole, with an address only if that is safe to follow
    kind: str
    passages: Sequence[str]
    from_page: bool  # the passages are quotes that were found in its page
    note: str
    checked: bool
    filtered: bool  # a threshold let it through; if not, and nobody checked it, it is only not dropped
    pinned: bool
    new: bool
    flags: Sequence[str]
    cells: Sequence[str]  # its row of the table
    evidence: Sequence[str]  # the quotes behind those cells
    found_by: str  # the query, unless it was the question itself

    @property
    def title(self) -> str:
        return self.cited.title

    @property
    def link(self) -> str:
        return self.cited.url

    @property
    def facts(self) -> str:
        """Return one line with the source's authors, where and when it was published, and its kind."""
        cited = self.cited
        place = cited.published_in if cited.journal or cited.publisher else addresses.domain(cited.url)
        kind = "" if self.kind == "unknown" else self.kind
        return " · ".join(filter(None, (cited.byline(200), place, cited.date, kind)))

    @property
    def flagged_title(self) -> str:
        """Return the title with any flags, for a list that shows nothing else."""
        return f"{self.title} ({', '.join(self.flags)})" if self.flags else self.title

    @property
    def marks(self) -> list[str]:
        """Return the source's flags, and the short remarks that apply to it, such as "Pinned"."""
        marks = {
            "Pinned": self.pinned,
            "New": self.new,
            "Checked by a person": self.checked,
            "Kept by the filter": self.filtered and not self.checked,
            "Not reviewed": not (self.filtered or self.checked),
            "Quotes found in the page": self.from_page,
            f"Found by “{self.found_by}”": self.found_by,
        }
        return [
            *(f"Flag: {flag}" for flag in self.flags),
            *(mark for mark, applies in marks.items() if applies),
        ]


@dataclass(frozen=True)
class Brief:
    """A report of the sources that were kept for a question, ready to be written in any format."""

    question: str
    lead: Sequence[str]
    news: str  # empty for a question's first run
    entries: Sequence[Entry]
    method: Sequence[str]
    headings: Sequence[str]  # of the table's columns
    legend: Sequence[str]  # what each column is, and how it was checked

    @property
    def table(self) -> list[list[str]]:
        """Return the table of the sources against the criteria and fields, under a row of headings."""
        rows = [[f"{entry.number}. {shorten(entry.title, 70)}", *entry.cells] for entry in self.entries]
        return [["Source", *self.headings], *rows]

    @property
    def new_entries(self) -> list[Entry]:
        """Return the new entries, for a section of their own.

        Return none if all are new, since that section would only repeat the full list.
        """
        new = [entry for entry in self.entries if entry.new]
        return new if len(new) < len(self.entries) else []


def brief(store: Store, outcome: Outcome, *, only_checked: bool = False, only_new: bool = False) -> Brief:
    """Return the brief of an outcome's kept sources: the pinned ones first, and otherwise best first.

    `only_checked` limits it to those that a person checked, and `only_new` to those that are new.
    """
    run, novelty = outcome.run, outcome.novelty
    kept = outcome.decisions.keep
    # The brief of a job that asked for its news shows what that job was given.
    is_new = novelty.undelivered if run.cut.only_new and not outcome.whole else novelty.new
    wanted = kept
    if only_checked:
        wanted = wanted & outcome.decisions.at("labels")
    if only_new:
        wanted = wanted & is_new
    order = sorted(
        (index for index in outcome.corrected.best_first.tolist() if wanted[index]),
        key=lambda index: not outcome.standings.is_pinned(index),
    )
    citations = outcome.citations(store)
    found_by = first_queries(store, outcome)
    entries = [
        _entry(outcome, index, number, citations, found_by, new=novelty.is_repeat and bool(is_new[index]))
        for number, index in enumerate(order, start=1)
    ]
    checked = sum(each.checked for each in entries)
    new = sum(each.new for each in entries)
    after = " after the pinned" if any(entry.pinned for entry in entries) else ""
    first, last = (_day(each.started_at.astimezone().date()) for each in (outcome.runs[0], run))
    searched = f"on {last}" if first == last else f"from {first} to {last}"
    others = NOT_REVIEWED if outcome.only_ranks else "kept by the filter alone"
    lead = [
        f"Searched {searched}; written on {_day(date.today())}.",
        f"{counted(len(entries), 'source')}, best first{after}: "
        f"{checked:,} checked by a person, and {len(entries) - checked:,} {others}.",
    ]
    if left_out := int(kept.sum()) - len(entries):
        limits = []
        if only_checked:
            limits.append("checked")
        if only_new:
            limits.append("new")
        which = " and ".join(limits)
        lead.append(
            f"It holds only the {which} ones, and leaves out {counted(left_out, 'other kept source')}."
        )
    headings = _headings(run.question.columns)
    legend = []
    for heading, column in zip(headings, run.question.columns, strict=True):
        meaning = column.name if column.is_criterion else column.description or column.name
        legend.append(f"{heading}: {meaning.rstrip('.')}. {how_checked(outcome, column, wanted)}")
    if not novelty.is_repeat:
        news = ""
    elif new:
        news = f"New since the earlier searches of this question: {new:,} of these sources."
    else:
        news = "None of these is new."
    return in_single_lines(
        Brief(run.question.text, lead, news, entries, method(store, outcome), headings, legend)
    )


def _headings(columns: Sequence[Column]) -> list[str]:
    """Return the table's headings: C and its number for a criterion, and its name for a field."""
    return [f"C{number}" if each.is_criterion else each.name for number, each in enumerate(columns, start=1)]


def _in_the_table(cell: Cell | None) -> str:
    """Return a cell's text for the table, marked if it is only a hint or if a reviewer gave it."""
    if cell is None:
        return "not checked"
    marks = {"model": " (hint)", "reviewer": " (reviewer)"}
    return cell.value + marks.get(cell.by, "") if cell.value else "not stated"


def _entry(
    outcome: Outcome,
    index: int,
    number: int,
    citations: Mapping[int, Hit],
    found_by: Mapping[int, str],
    *,
    new: bool,
) -> Entry:
    candidate = outcome.findings.candidates[index]
    quotes = outcome.findings.page(index).found_quotes
    cited = citations[candidate.id]
    title = cited.title or shorten(candidate.heading, 100)
    if candidate.retracted and not is_retracted(title, (), ""):
        title = f"RETRACTED: {title}"  # so that it goes along into a reference manager too
    columns = outcome.run.question.columns
    cells = outcome.cells(index)
    row = [cells.get(column.key) for column in columns]
    return Entry(
        number,
        replace(
            cited,
            title=title,
            snippet=candidate.snippet,
            url=quote(addresses.link(cited.url) or "", safe="%/:?#@!$&'()*+,;=~[]"),
            doi=addresses.doi(cited.doi) or addresses.doi(cited.url),
        ),
        outcome.kind(index),
        list(quotes or _best_passage(outcome.run.question.text, candidate.snippet)),
        bool(quotes),
        outcome.standings.notes(index),
        outcome.decisions.cause(index).stage == "labels",
        not outcome.only_ranks,
        outcome.standings.is_pinned(index),
        new,
        outcome.findings.flags(index),
        list(map(_in_the_table, row)),
        [
            f"{heading}, {cell.value}: “{cell.quote}”"
            for heading, cell in zip(_headings(columns), row, strict=True)
            if cell and cell.quote
        ],
        found_by.get(candidate.id, ""),
    )


def _best_passage(question: str, text: str) -> list[str]:
    """Return a list of the one passage that shares the most words with the question, if there is any.

    Going by words spares a long review's brief from running the models. A later passage wins a tie, since an
    abstract ends with its findings.
    """
    asked = set(terms(question))

    def shared(parts: Sequence[str]) -> list[float]:
        return [len(asked.intersection(terms(part))) + place / len(parts) for place, part in enumerate(parts)]

    ranked = passages.best_first(text, shared)
    if not ranked:
        return []
    start, end = ranked[0]
    before = "… " if start > 0 else ""
    after = " …" if end < len(text) else ""
    return [before + text[start:end] + after]


def _day(day: date) -> str:
    return f"{day.day} {day:%B %Y}"
