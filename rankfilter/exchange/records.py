"""Candidates with their scores, decisions and labels, in the shape of a labelled file."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from rankfilter.pipeline.decide import Label
from rankfilter.pipeline.explain import why
from rankfilter.pipeline.snapshot import Outcome, load
from rankfilter.records import LabelEvent, Run
from rankfilter.store import Store

Record = dict[str, str | int | float | None]

_CITATION = ("authors", "journal", "volume", "pages")
_DOCUMENT = ("question", "id", "title", "snippet", "url", "doi", "date", *_CITATION)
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
)
_SETTLED = ("label", "note", "reviews")
_REVIEW = ("label", "note", "reviewer", "drop_reason", "origin", "labelled_at")
_WORDS = {Label.KEEP: "keep", Label.DROP: "drop", Label.UNSURE: "unsure"}


@dataclass(frozen=True)
class Selection:
    label: str = ""  # "any", "keep", "drop", "unsure" or "conflict"; empty takes the unlabelled too
    reviewer: str = ""  # only what they labelled
    per_reviewer: bool = False

    @property
    def columns(self) -> tuple[str, ...]:
        return (*_DOCUMENT, *(_REVIEW if self.per_reviewer else _SETTLED), *_SCORES)


def records(store: Store, runs: Iterable[Run], selection: Selection) -> Iterator[Record]:
    """Each document once for each question, from the latest run that has it, finished runs first."""
    seen: set[tuple[int, str]] = set()
    for run in sorted(runs, key=lambda run: (run.status != "done", -run.id)):
        outcome, question = load(store, run.id).under(), run.question.id
        candidates = outcome.scored.candidates
        fresh = [
            index
            for index in outcome.scored.best_first.tolist()
            if seen.isdisjoint((question, key) for key in candidates[index].identity.keys)
        ]
        seen.update((question, name) for candidate in candidates for name in candidate.identity.names)
        yield from run_records(store, outcome, selection, fresh)


def run_records(
    store: Store, outcome: Outcome, selection: Selection, indexes: Iterable[int]
) -> Iterator[Record]:
    scored, run, columns = outcome.scored, outcome.run, selection.columns
    members, question = store.candidates.members_of_run(run.id), store.questions.get(run.question.id).text
    for index in indexes:
        if not (labels := _labels(outcome, index, selection)):
            continue
        candidate, judgment = scored.candidates[index], scored.judgment(index)
        hits = [member.hit for member in members[candidate.id]]
        document = (
            *(question, hits[0].id, candidate.title, candidate.snippet, candidate.url),
            next((hit.doi for hit in hits if hit.doi), None),
            candidate.date,
            *(getattr(hits[0], field) for field in _CITATION),
        )
        scores = (
            *(
                scored.embedding_score(index),
                scored.judge_score(index),
                scored.reason(index),
                judgment.served_by if judgment else None,
            ),
            *(
                outcome.decisions.word(index),
                why(outcome, index),
                run.id,
                run.question.id,
                candidate.identity.keys[0],
            ),
        )
        for label in labels:
            yield {
                column: None if value == "" else value
                for column, value in zip(columns, (*document, *label, *scores), strict=True)
            }


def joined_notes(events: Sequence[LabelEvent]) -> str:
    notes = [event for event in events if event.note]
    return "; ".join(f"{event.reviewer}: {event.note}" if len(notes) > 1 else event.note for event in notes)


def _labels(outcome: Outcome, index: int, selection: Selection) -> list[tuple[str | None, ...]]:
    """The label columns of each row that the candidate gets."""
    settled, events = Label(outcome.standings.labels[index]), outcome.standings.events.get(index, ())
    own = [
        event
        for event in events
        if (event.label or event.note) and selection.reviewer in ("", event.reviewer)
    ]
    if selection.label not in ("", "any" if settled else "", settled.name.lower()) or (
        selection.reviewer and not own
    ):
        return []
    if selection.per_reviewer:
        return [
            (e.label, e.note, e.reviewer, e.drop_reason, e.origin, e.at.isoformat(timespec="seconds"))
            for e in own
        ]
    reviews = "; ".join(
        f"{event.reviewer}: {event.label}" for event in events if event.label and not event.overruled
    )
    return [(_WORDS.get(settled), joined_notes(events), reviews)]
