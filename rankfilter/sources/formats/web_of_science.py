"""The plain text that Web of Science exports."""

import re
from collections.abc import Iterator

import rispy

from rankfilter.sources.formats import tagged
from rankfilter.sources.rows import Row, Table, within_limit

_TAGS = {
    "id": "UT",
    "title": "TI",
    "abstract": "AB",
    "doi": "DI D2",
    "authors": "AF AU GP",
    "journal": "SO JI",
    "volume": "VL",
    "pages": "BP AR",
    "last page": "EP",
    "year": "PY",
    "month": "PD",
}
_LINE = re.compile(r"([A-Z][A-Z0-9])(?: .*)?")


def read(text: str, name: str) -> Table:
    records = list(_records(tagged.lines_of(text, name, r"^PT [A-Z]$")))
    tags = {line[:2] for record, _ in records for line in record}
    parser = rispy.WokParser(mapping={t: t for t in tags}, list_tags=list(tags), ignore=[])
    entries = (parser.parse_lines(iter([*record, "ER"]))[0] for record, _ in records)
    rows = (Row(number, _fields(entry)) for number, entry in enumerate(entries, start=1))
    warnings = [tagged.cut_short(name, len(records))] if records and not records[-1][1] else []
    return Table(name, within_limit(rows, name), "record", tuple(warnings), scholarly=True)


def _records(lines: list[str]) -> Iterator[tuple[list[str], bool]]:
    """Each with whether it was ended: rispy silently drops one that was not."""
    record: list[str] = []
    for line in (line.replace("\xa0", " ").rstrip() for line in lines):
        starts = re.fullmatch(r"PT \w+", line)
        if record and (starts or line == "ER"):
            yield record, not starts
            record = []
        if starts or (record and line):
            is_tagged = _LINE.fullmatch(line) and not line.startswith("ER ")
            record.append(line if is_tagged else f"   {line.strip()}")
    yield from [(record, False)] * bool(record)


def _fields(entry: dict[str, list[str]]) -> dict[str, object]:
    """CR holds the references cited, and DA the day of the export."""
    kept = {tag: lines for tag, lines in entry.items() if tag not in ("PT", "CR", "DA")}
    return tagged.fields(kept | {"SO": [" ".join(entry.get("SO", ()))]}, _TAGS)
