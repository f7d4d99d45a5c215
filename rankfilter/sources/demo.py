"""The demo collection: invented hits on reserved example domains."""

import json
from datetime import date, timedelta

from rankfilter.domain.identity import question_key
from rankfilter.domain.records import DEMO_SOURCE
from rankfilter.sources.base import Gathered, HitSource
from rankfilter.sources.hits import HitFile, to_hits
from rankfilter.sources.rows import Row, Table
from rankfilter.support.bundled import DATA

WARNING = "The demo's sources are invented: do not cite them."


def _collection() -> HitFile:
    rows = []
    for number, line in enumerate((DATA / "demo.jsonl").read_bytes().splitlines(), start=1):
        record = json.loads(line) | {"id": number}
        if "age_days" in record:  # ages instead of dates, so that the demo never grows old
            record["date"] = date.today() - timedelta(days=record["age_days"])
        rows.append(Row(number, record))
    return to_hits(Table(DEMO_SOURCE, rows, "record"))


def demo_questions() -> list[str]:
    return _collection().distinct_questions()


def _gather(question: str) -> Gathered:
    """A demo question gets its own hits; any other gets the whole collection."""
    collection = _collection()
    known = question_key(question) in map(question_key, collection.distinct_questions())
    hits = collection.only(question).hits if known else collection.hits
    return Gathered(hits, (WARNING,))


DEMO = HitSource(DEMO_SOURCE, _gather)
