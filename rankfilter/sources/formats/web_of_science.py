"""Reading the plain text that Web of Science exports."""

import re

from rankfilter.sources.formats import tagged
from rankfilter.sources.formats.tagged import Record
from rankfilter.sources.rows import Row, Table, within_limit

_TAGS = {
    "id": "UT",
    "title": "TI",
    "abstract": "AB",
    "doi": "DI D2",
    "authors": "AF AU",
    "editors": "BE",
    "type": "PT",
    "journal": "SO JI",
    "volume": "VL",
    "issue": "IS",
    "pages": "BP AR",
    "last page": "EP",
    "publisher": "PU",
    "pmid": "PM",
    "issn": "SN EI",
    "isbn": "BN",
    "year": "PY",
    "month": "PD",
}
_ONE_ON_EACH_LINE = ("AU", "AF", "BE", "CA", "GP")
_UNREAD = ("tag CR", "tag DA")  # the references that it cites, and the day of the export
_LINE = re.compile(r"([A-Z][A-Z0-9])(?: (.*))?")


def read(text: str, name: str) -> Table:
    records, damaged = _records(tagged.lines_of(text, name, r"^PT [A-Z]$"))
    rows = (Row(number, _fields(record)) for number, record in enumerate(records, start=1))
    warnings = tagged.cut_short(name, records)
    if damaged:
        lines = ", ".join(map(str, damaged[:20]))
        warnings.append(f"{name}: no tag starts line {lines}, so check the record that it is in.")
    return Table(name, within_limit(rows, name), "record", tuple(warnings), scholarly=True)


def _records(lines: list[str]) -> tuple[list[Record], list[int]]:
    """Return the records, and the numbers of the lines in them that could not be placed."""
    records: list[Record] = []
    damaged = []
    for number, line in enumerate((line.replace("\xa0", " ").rstrip() for line in lines), start=1):
        if re.fullmatch(r"PT \w+", line):
            records.append(Record())
        if not line or not records or records[-1].ended:
            continue
        record = records[-1]
        found = _LINE.fullmatch(line)
        if line == "ER":
            record.ended = True
        elif found and found[1] != "ER":
            record.add(found[1], found[2])
        elif record.lines[-1][0] in _ONE_ON_EACH_LINE:
            record.add(record.lines[-1][0], line)
        elif record.lines[-1][0] in ("PT", "PY", "VL", "IS", "BP", "EP"):  # these are never wrapped
            damaged.append(number)
        else:
            record.continue_last(line)
    return records, damaged


def _fields(record: Record) -> dict[str, object]:
    fields = {name: value for name, value in record.fields(_TAGS).items() if name not in _UNREAD}
    groups = [{"literal": group} for group in record.values("CA", "GP")]
    fields["authors"] = [*(record.values("AF") or record.values("AU")), *groups]
    if not fields["year"]:  # it is online, and not yet in an issue
        fields["date"] = "".join(record.values("EA")[:1]) or "".join(record.values("EY")[:1])
    if re.search("book chapter", " ".join(record.values("DT")), re.IGNORECASE):
        fields["type"] = "chapter"
    return fields
