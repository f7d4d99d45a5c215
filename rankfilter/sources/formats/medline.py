"""Reading MEDLINE, which PubMed saves as .nbib, .txt or even .ris, and which ERIC writes too."""

import re
from collections.abc import Iterator

from rankfilter.domain import addresses
from rankfilter.sources.formats import tagged
from rankfilter.sources.formats.tagged import Record
from rankfilter.sources.rows import Row, Table, within_limit

_TAGS = {
    "id": "PMID OID",
    "pmid": "PMID",
    "pmcid": "PMC",
    "title": "TI BTI TT",
    "abstract": "AB OAB",
    "authors": "FAU AU CN",
    "editors": "FED ED",
    "journal": "JT TA",
    "volume": "VI",
    "issue": "IP",
    "pages": "PG",
    "publisher": "PB",
    "issn": "IS ISSN",
    "isbn": "ISBN",
    "date": "DP DEP",
}
_ONCE = frozenset(("PMID", "OWN", "TI"))  # a second one belongs to the next record
_LINE = re.compile(r"(?=[A-Z ]{4}[-–])([A-Z]{2,4}) *[-–](?: (.*))?")


def read(text: str, name: str) -> Table:
    records = _records(tagged.lines_of(text, name, r"^PMID- "))
    rows = (Row(number, _fields(record)) for number, record in enumerate(records, start=1))
    return Table(name, within_limit(rows, name), "record", scholarly=True)


def _records(lines: list[str]) -> Iterator[Record]:
    """Yield the records. An empty line alone ends none, since some files have one after every line."""
    record = Record()
    seen: set[str] = set()
    for block in _blocks(lines):
        tags = _ONCE.intersection(tag for tag, _ in block.lines)
        if tags & seen or ("PMID" in tags and "TI" in seen):
            yield record
            record, seen = Record(), set()
        record.lines += block.lines
        seen |= tags
    if record.lines:
        yield record


def _blocks(lines: list[str]) -> Iterator[Record]:
    """Yield the runs of tagged lines that follow an empty line, or that start with a PMID."""
    block = Record()
    after_gap = False
    for line in map(str.rstrip, lines):
        if line.lstrip().startswith("PMID- "):
            line = line.lstrip()
        if found := _LINE.fullmatch(line.replace("\xa0", " ")):
            if after_gap or found[1] == "PMID":
                yield block
                block = Record()
            block.add(found[1], found[2])
        elif block.lines:
            block.continue_last(line)
        after_gap = not line
    yield block


def _fields(record: Record) -> dict[str, object]:
    fields = record.fields(_TAGS)
    # Each person is there twice, in full and in short. Groups stand among them.
    person = "FAU" if record.values("FAU") else "AU"
    fields["authors"] = [
        value if tag == person else {"literal": value} for tag, value in record.lines if tag in (person, "CN")
    ]
    places = record.values("DOI", "LID", "AID")
    fields["doi"] = next((each.removesuffix(" [doi]") for each in places if addresses.doi(each)), "")
    if str(fields["pmid"]).isdecimal():
        fields["url"] = f"https://pubmed.ncbi.nlm.nih.gov/{fields['pmid']}/"
    else:
        fields["url"] = next((each for each in places if addresses.link(each)), "")
    if books := record.values("BTI"):
        fields |= {"type": "chapter", "journal": books[0]} if record.values("TI") else {"type": "book"}
    elif "Preprint" in record.values("PT"):
        fields["type"] = "preprint"
    return fields
