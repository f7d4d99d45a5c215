"""The demo collection: invented hits on reserved example domains."""

import json
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from rankfilter.domain.identity import question_key
from rankfilter.domain.records import DEMO_SOURCE, Hit
from rankfilter.sources.base import Gathered, HitSource
from rankfilter.sources.hits import HitFile, to_hits
from rankfilter.sources.rows import Row, Table
from rankfilter.support.installed import DATA
from rankfilter.support.queries import keywords

WARNING = "The demo's sources are invented: do not cite them."
_RESULTS = 20


def _collection(*, with_further: bool = False) -> HitFile:
    """Return the demo's records as hits.

    A few records are marked "further": only a query other than their question finds them. They are left out
    unless `with_further` is set.
    """
    rows = []
    for number, line in enumerate((DATA / "demo.jsonl").read_bytes().splitlines(), start=1):
        record = json.loads(line) | {"id": number}
        if "age_days" in record:  # ages instead of dates, so that the demo never grows old
            record["date"] = date.today() - timedelta(days=record["age_days"])
        if with_further or not record.get("further"):
            rows.append(Row(number, record))
    return to_hits(Table(DEMO_SOURCE, rows, "record"))


def demo_questions() -> list[str]:
    return _collection().distinct_questions()


def _hits_for(question: str, collection: HitFile) -> Sequence[Hit]:
    """Return a demo question's own hits, or the whole collection for any other question."""
    known = question_key(question) in map(question_key, collection.distinct_questions())
    return collection.only(question).hits if known else collection.hits


def _gather(question: str) -> Gathered:
    return Gathered(tuple(_hits_for(question, _collection())), (WARNING,))


def _search(question: str, query: str) -> Gathered:
    """Return the question's records that share the most words with a query.

    Among records that share equally many, those marked "further" come first.
    """
    words = set(keywords(query))
    hits = reversed(_hits_for(question, _collection(with_further=True)))
    shared = {hit: len(words.intersection(keywords(f"{hit.title} {hit.snippet}"))) for hit in hits}
    best = sorted((hit for hit in shared if shared[hit]), key=lambda hit: -shared[hit])[:_RESULTS]
    return Gathered(
        tuple(replace(hit, rank=rank, query=query) for rank, hit in enumerate(best, 1)), (WARNING,)
    )


DEMO = HitSource(DEMO_SOURCE, _gather, by_query=_search)
