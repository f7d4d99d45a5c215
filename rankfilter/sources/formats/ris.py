"""Reading RIS, as reference managers and databases write it."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from rankfilter.sources.dates import put_together
from rankfilter.sources.formats import tagged
from rankfilter.sources.formats.tagged import Record
from rankfilter.sources.rows import Row, Table, within_limit

_TAGS = {
    "id": "ID AN",
    "title": "TI T1 CT BT",
    "abstract": "AB N2",
    "url": "UR LK L2",
    "doi": "DO DI L3 M3",
    "authors": "AU A1",
    "editors": "ED A2",
    "type": "TY",
    "journal": "JF JO T2 JA J2 BT",
    "volume": "VL",
    "issue": "IS",
    "publisher": "PB",
    "standard number": "SN",
    "pages": "SP",
    "last page": "EP",
    "type of work": "M3 PT",
    "date": "DA",
    "year": "PY Y1",
}
OWN_NOTE = "rankfilter "  # starts the note that holds our own columns
PARAGRAPHS = "paragraphs at"  # the column that says where the abstract's lines broke
_PROSE = ("AB", "N2", "N1")
_ASREVIEW_LABEL = re.compile(r"ASReview_(relevant|irrelevant)")
_ASREVIEW_FIELD = re.compile(r"(asreview_\w+): (.*)")
_LINE = re.compile(r"([ \t]*)([A-Z][A-Z0-9])([ \t\xa0]{1,3})[-–](?:[ \t\xa0](.*))?")
_SURE = re.compile(r"(PY|DA|Y1|DO|VL|SP|EP)\W+\d[\w/.()-]*|UR\W+http\S+|(TY|ER)\W+[A-Z]*")


def read(text: str, name: str) -> Table:
    text = re.sub(r"(ER {1,3}- *)\ufeff?(?=TY {1,3}- )", r"\1\n", text)  # files that were joined
    records = list(_records(tagged.lines_of(text, name, r"^[ \t]*TY\s{1,3}[-–]")))
    rows = (Row(number, _fields(record)) for number, record in enumerate(records, start=1))
    warnings = tuple(tagged.cut_short(name, records))
    return Table(name, within_limit(rows, name), "record", warnings, scholarly=True)


def _records(lines: list[str]) -> Iterator[Record]:
    """Yield the records. Each ends at its ER line, or where the next one's TY line starts."""
    record = Record()
    typed = False  # whether the record has had its TY line
    layout: tuple[str, int] | None = None  # the first tagged line's indent, and the gap before its dash
    for line in lines:
        found = _LINE.fullmatch(line.rstrip())
        if found and record.lines and record.lines[-1][0] in _PROSE and _is_prose(found, layout):
            found = None
        if not found:
            if record.lines:
                record.continue_last(line)
            continue
        tag = found[2]
        layout = layout or (found[1], len(found[3]))
        if tag == "ER" or (tag == "TY" and typed):
            record.ended = tag == "ER"
            if typed or _has_text(record):
                yield record
            record, typed = Record(), False
        if tag != "ER":
            typed = typed or tag == "TY"
            record.add(tag, found[4])
    if typed or _has_text(record):
        yield record


def _is_prose(line: re.Match[str], layout: tuple[str, int] | None) -> bool:
    """Return True if a line that looks tagged only continues the text above it.

    A wrapped abstract may go on with "CT - guided" or "ER - positive".
    """
    indent, tag, gap, _ = line.groups()
    if _SURE.fullmatch(line[0].strip()):
        return False
    return tag in ("ER", "CT") or (layout != (indent, len(gap)) and (len(gap) == 1 or bool(indent)))


def _has_text(record: Record) -> bool:
    """Return True if a record has a title, an abstract, an address or a DOI.

    That tells it from the search history that Ovid puts between records, under a tag.
    """
    return bool(record.values("TI", "T1", "AB", "N2", "UR", "DO"))


def _own_columns(note: str) -> dict[str, str]:
    """Return the columns in a note of ours: one after its name, or several as JSON."""
    with suppress(ValueError, RecursionError):
        if isinstance(columns := json.loads(note), dict):
            return columns
    name, _, value = note.partition(": ")
    return {name: value}


def _identifiers(record: Record) -> dict[str, str]:
    """Return the identifiers that RIS has no tag for, from where reference managers put them."""
    in_pubmed = re.search("pubmed|^medline|^nlm", " ".join(record.values("DB", "DP")), re.IGNORECASE)
    pmids = [value for value in record.values("AN") if in_pubmed and value.isdecimal()]
    pmcids = [value for value in record.values("C2") if value.startswith("PMC")]
    return {"pmid": "".join(pmids[:1]), "pmcid": "".join(pmcids[:1])}


def _fields(record: Record) -> dict[str, object]:
    fields = record.fields(_TAGS) | _identifiers(record)
    if not record.values("TI", "T1", "CT"):  # then BT is the work's own title, not that of a book it is in
        fields["journal"] = "".join(record.values("JF", "JO", "T2", "JA", "J2")[:1])
    for note in record.values("N1"):
        if note.startswith(OWN_NOTE):
            fields |= _own_columns(note.removeprefix(OWN_NOTE))
            fields["abstract"] = "\n".join(record.values("AB"))  # exports of format 1 gave each its own tag
        elif label := _ASREVIEW_LABEL.search(note):
            fields["asreview_label"] = label[1]
        elif found := _ASREVIEW_FIELD.fullmatch(note):
            fields[found[1]] = found[2]
            with suppress(ValueError, RecursionError):
                fields[found[1]] = json.loads(found[2])
    if breaks := re.findall(r"\d{1,9}", str(fields.pop(PARAGRAPHS, ""))):
        text = str(fields["abstract"])
        fields["abstract"] = "\n".join(text[a:b] for a, b in pairwise([0, *map(int, breaks), len(text)]))
    exact, year = (
        re.sub(r"^(\d{4}(/\d\d?\b){0,2}+)/.*", r"\1", str(fields.pop(f))) for f in ("date", "year")
    )
    if exact and year and not re.search(r"\d{4}", exact):  # Web of Science writes "SEP 22"
        exact = put_together([year[:4]], exact if exact[0].isalpha() else "")
    # DA can also be the day that the record was entered.
    return fields | {"date": (exact if year[:4] in exact else year) or year}
