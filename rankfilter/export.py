"""Candidates with their scores, decisions and labels, in the shape of a labelled file."""

import csv
import json
from collections.abc import Callable, Iterable, Iterator
from typing import TextIO

from rankfilter.pipeline.decide import Label
from rankfilter.pipeline.explain import why
from rankfilter.pipeline.snapshot import Outcome, load
from rankfilter.spreadsheet import guard
from rankfilter.store import Store

Record = dict[str, str | int | float | None]

_CITATION = ("authors", "journal", "volume", "pages")
COLUMNS = (
    *("question", "id", "title", "snippet", "url", "doi", "date", *_CITATION, "label", "note", "reviews"),
    *("embedding_score", "judge_score", "reason", "judged_by", "decision", "why", "run"),
)
_LABELS = {Label.KEEP: "keep", Label.DROP: "drop", Label.UNSURE: "unsure"}


def workspace_records(store: Store) -> Iterator[Record]:
    """Each document once for each question, from the latest run that has it, finished runs first."""
    seen: set[tuple[int, str]] = set()
    for run in sorted(store.runs.recent(), key=lambda run: run.status != "done"):
        outcome = load(store, run.id).under()
        fresh = []
        for index in outcome.scored.best_first.tolist():
            identity = outcome.scored.candidates[index].identity
            if seen.isdisjoint((run.question.id, key) for key in identity.keys):
                fresh.append(index)
            seen.update((run.question.id, name) for name in identity.names)
        yield from run_records(store, outcome, fresh)


def run_records(store: Store, outcome: Outcome, indexes: Iterable[int] | None = None) -> Iterator[Record]:
    scored = outcome.scored
    members = store.candidates.members_of_run(outcome.run.id)
    for index in scored.best_first.tolist() if indexes is None else indexes:
        candidate, judgment = scored.candidates[index], scored.judgment(index)
        events = outcome.standings.events.get(index, ())
        notes = [event for event in events if event.note]
        hits = [member.hit for member in members[candidate.id]]
        values = (
            outcome.run.question.text,
            hits[0].id,
            candidate.title,
            candidate.snippet,
            candidate.url,
            next((hit.doi for hit in hits if hit.doi), None),
            candidate.date,
            *(getattr(hits[0], field) for field in _CITATION),
            _LABELS.get(Label(outcome.standings.labels[index])),
            "; ".join(f"{event.reviewer}: {event.note}" if len(notes) > 1 else event.note for event in notes),
            "; ".join(f"{event.reviewer}: {event.label}" for event in events if event.label),
            scored.embedding_score(index),
            scored.judge_score(index),
            scored.reason(index),
            judgment.served_by if judgment else None,
            outcome.decisions.word(index),
            why(outcome, index),
            outcome.run.id,
        )
        yield {column: None if value == "" else value for column, value in zip(COLUMNS, values, strict=True)}


def write_csv(records: Iterable[Record], file: TextIO) -> None:
    writer = csv.writer(file)
    writer.writerow(COLUMNS)
    for record in records:
        writer.writerow(guard(value) if isinstance(value, str) else value for value in record.values())


def write_jsonl(records: Iterable[Record], file: TextIO) -> None:
    for record in records:
        file.write(json.dumps(record, ensure_ascii=False) + "\n")


# With each writer, its encoding in a file: Excel needs the byte-order mark to read a CSV file as UTF-8.
FORMATS: dict[str, tuple[Callable[[Iterable[Record], TextIO], None], str]] = {
    "csv": (write_csv, "utf-8-sig"),
    "jsonl": (write_jsonl, "utf-8"),
}
