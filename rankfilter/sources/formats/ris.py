"""RIS, as reference managers and databases write it."""

import re
from collections.abc import Iterator
from itertools import islice

import rispy

from rankfilter.errors import RankfilterError
from rankfilter.sources.rows import MAX_RECORDS, Row, Table, too_many

_TAGS = {  # the first that a record has wins
    "id": "ID AN",
    "title": "TI T1 CT BT",
    "abstract": "AB N2",
    "url": "UR LK L2",
    "doi": "DO",
    "authors": "AU A1",
    "journal": "JF JO T2 JA J2",
    "volume": "VL",
    "pages": "SP",
    "last page": "EP",
}
OWN_NOTE = "rankfilter "  # starts a note that holds one of our own columns
_ASREVIEW = re.compile(r"ASReview_(relevant|irrelevant)")
_TAG = re.compile(r"^[ \t]*([A-Z][A-Z0-9])[ \t\xa0]{1,3}[-–](?:[ \t\xa0]|$)", re.MULTILINE)
_READ = [tag for tags in (*_TAGS.values(), "TY DA PY Y1") for tag in tags.split()]


def read(text: str, name: str) -> Table:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if any(islice((tag for tag in _TAG.finditer(text) if tag[1] == "TY"), MAX_RECORDS, None)):
        raise too_many(name)
    text = _TAG.sub(r"\1  - ", text)
    # rispy would silently drop a record without its end or its start, so they are checked here.
    records = re.split(r"^(?=TY  - )", text, flags=re.MULTILINE)[1:]
    unended = "\nER  - " not in records[-1]
    warning = f"{name}: record {len(records)} has no end (ER), so the file may have been cut short."
    return Table(name, list(_rows(records, name)), "record", (warning,) * unended, scholarly=True)


def _rows(records: list[str], name: str) -> Iterator[Row]:
    tags = {found for record in records for found in _TAG.findall(record)}
    parser = rispy.RisParser(
        mapping={tag: tag for tag in (*tags, *_READ)}, list_tags=list(tags), delimiter_tags_mapping={}
    )
    for number, record in enumerate(records, start=1):
        body, _, rest = record.partition("\nER  - ")
        if _TAG.search(rest):
            raise RankfilterError(
                f"The record after record {number} of {name} has no TY line; add one, such as 'TY  - JOUR'."
            )
        [entry] = parser.parse(body + "\nER  - \n")
        yield Row(number, _fields(entry))


def _fields(entry: dict[str, list[str]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for field, tags in _TAGS.items():
        lines = next((entry[tag] for tag in tags.split() if any(entry.get(tag, ()))), [])
        fields[field] = lines if field in ("title", "abstract", "authors") else next(filter(None, lines), "")
    for note in entry.get("N1", ()):
        if note.startswith(OWN_NOTE):
            name, _, fields[name] = note.removeprefix(OWN_NOTE).partition(": ")
            fields["abstract"] = "\n".join(entry.get("AB", ()))  # there, each is a paragraph
        elif label := _ASREVIEW.search(note):
            fields["label"] = label[1]
    exact, year = (next((entry[t][0] for t in tags.split() if entry.get(t)), "") for tags in ("DA", "PY Y1"))
    if exact and year and not re.search(r"\d{4}", exact):  # Web of Science writes "SEP 22"
        exact = f"{exact} {year[:4]}" if re.fullmatch(r"[A-Za-z]{3}( \d\d?)?", exact) else ""
    # DA can also be the day that the record was entered.
    dated = exact if year[:4] in exact else year
    return fields | {"date": re.sub(r"^(\d{4}(/\d\d?\b){0,2}+)/.*", r"\1", dated or year)}
