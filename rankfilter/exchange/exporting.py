"""Candidates with their scores, decisions and labels, in the shape of a labelled file."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from rankfilter.decisions.explain import why
from rankfilter.decisions.pool import latest_copies
from rankfilter.decisions.snapshot import Outcome, load
from rankfilter.domain.citations import likeliest_type
from rankfilter.domain.columns import Cell
from rankfilter.domain.label_state import joined_notes, settle
from rankfilter.domain.policy import JudgeChoice
from rankfilter.domain.records import DETAIL_FIELDS, Label, LabelEvent, Run
from rankfilter.exchange.opinions import as_details
from rankfilter.judges.registry import judge_key
from rankfilter.store import Store

Record = tuple[str | int | float | None, ...]  # in the order of its selection's columns

_CITATION = ("url", "doi", "date", "authors", "journal", "volume", "pages")
_DOCUMENT = ("question", "id", "title", "snippet", *_CITATION)
_SCORES = (
    "embedding_score",
    "judge_score",
    "reason",
    "judged_by",
    "decision",
    "why",
    "run",
    "question_id",
    "document",
    "review_details",
)
_SETTLED = ("label", "note", "reviews")
_REVIEW = ("label", "note", "reviewer", "drop_reason", "origin", "labelled_at")
_WORDS: dict[int, str] = {Label.KEEP: "keep", Label.DROP: "drop", Label.UNSURE: "unsure"}


@dataclass(frozen=True)
class Selection:
    """Which candidates an export holds, and which columns."""

    label: str = ""  # "any", "keep", "drop", "unsure" or "conflict"; empty takes the unlabelled too
    reviewer: str = ""  # only what they labelled
    per_reviewer: bool = False
    judge: JudgeChoice | None = None  # whose scores to give, in the place of each run's own
    cells: tuple[str, ...] = ()  # the keys of the criteria and fields to give

    def with_cells_of(self, runs: Iterable[Run]) -> "Selection":
        """Return a copy with a value column and a quote column for each criterion and field of the runs."""
        keys = (column.key for run in runs for column in run.question.columns)
        return replace(self, cells=tuple(dict.fromkeys(keys)))

    @property
    def columns(self) -> tuple[str, ...]:
        cells = (name for key in self.cells for name in (key, f"{key} (quote)"))
        return (*_DOCUMENT, *(_REVIEW if self.per_reviewer else _SETTLED), *_SCORES, *DETAIL_FIELDS, *cells)


def records(store: Store, runs: Iterable[Run], selection: Selection) -> Iterator[Record]:
    """Yield the selected records of these runs, taking each document once for each question."""
    for _, snapshot, fresh in latest_copies(
        runs, lambda run: load(store, run.id), lambda s: s.findings.candidates
    ):
        if indexes := [index for index in snapshot.findings.best_first.tolist() if fresh[index]]:
            yield from run_records(store, snapshot.under(), selection, indexes)


def run_records(
    store: Store, outcome: Outcome, selection: Selection, indexes: Iterable[int]
) -> Iterator[Record]:
    """Yield the selected records for the candidates at these indexes of one outcome."""
    findings, run = outcome.findings, outcome.run
    citations = outcome.citations(store)
    question = store.questions.get(run.question.id).text
    judgments = findings.judgments
    if selection.judge:
        judgments = store.candidates.judgments_of(list(findings.places), judge_key(selection.judge))
    for index in indexes:
        candidate = findings.candidates[index]
        judgment = judgments.get(candidate.id)
        cited = citations[candidate.id]
        cited = replace(cited, type=cited.type or likeliest_type(cited.journal, cited.url, cited.doi))
        score, reason, served_by = (
            (judgment.score, judgment.explanation, judgment.served_by) if judgment else (None, "", "")
        )
        for *label, details in _labels(outcome, index, selection):
            yield (
                question, cited.id or None, candidate.title or None, candidate.snippet or None,
                *(getattr(cited, name) or None for name in _CITATION), *label,
                findings.embedding_score(index), score,
                None if score is None else reason or None, served_by or None,
                outcome.decisions.word(index), why(outcome, index),
                outcome.run_of(candidate).id, run.question.id, candidate.identity.keys[0], details,
                *(getattr(cited, name) or None for name in DETAIL_FIELDS),
                *_cells(outcome, index, selection),
            )  # fmt: skip


def _cells(outcome: Outcome, index: int, selection: Selection) -> Iterator[str | None]:
    """Yield the value and then the quote of each selected criterion and field, for one candidate."""
    if not selection.cells:
        return
    unchecked = {
        column.key: Cell("not checked") for column in outcome.run.question.columns if column.is_criterion
    }
    cells = unchecked | outcome.cells(index)
    for key in selection.cells:
        cell = cells.get(key, Cell(""))
        yield f"{cell.value} (hint)" if cell.by == "model" else cell.value or None
        if cell.by == "reviewer":
            yield f"(given by {outcome.corrections.standing[index][key].reviewer})"
        else:
            yield cell.quote or None


def _labels(outcome: Outcome, index: int, selection: Selection) -> list[tuple[str | None, ...]]:
    """Return the label columns of each row that the candidate gets, with its `review_details` last.

    The list is empty if the selection leaves the candidate out.
    """
    events = [
        event
        for event in outcome.standings.events.get(index, ())
        if (event.label or event.note or event.pin) and selection.reviewer in ("", event.reviewer)
    ]
    settled = outcome.standings.labels.item(index)
    if selection.reviewer:  # their ruling, or else their own label
        events = [e._replace(overruled=e.overruled and any(o.is_ruling for o in events)) for e in events]
        settled = settle(events)
    if selection.label == "any":
        if not settled:
            return []
    elif selection.label and selection.label != Label(settled).name.lower():
        return []
    if selection.per_reviewer:
        return [(*_review(event), as_details([event])) for event in events]
    if not events:
        return [] if selection.reviewer else [(None, None, None, None)]
    reviews = "; ".join([f"{e.reviewer}: {e.label}" for e in events if e.label and not e.overruled])
    return [(_WORDS.get(settled), joined_notes(events) or None, reviews or None, as_details(events))]


def _review(event: LabelEvent) -> tuple[str | None, ...]:
    at = event.at.isoformat(timespec="seconds")
    return event.label, event.note or None, event.reviewer, event.drop_reason or None, event.origin, at
