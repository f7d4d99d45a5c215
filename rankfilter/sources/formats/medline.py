"""MEDLINE, which PubMed saves as .nbib, .txt or even .ris."""

import re
from collections.abc import Iterator

from rankfilter.sources.formats import tagged
from rankfilter.sources.rows import Row, Table, within_limit

_TAGS = {
    "id": "PMID",
    "title": "TI BTI TT",
    "abstract": "AB OAB",
    "doi": "DOI LID AID",
    "authors": "FAU AU CN",
    "journal": "JT TA",
    "volume": "VI",
    "pages": "PG",
    "date": "DP DEP",
}
_LINE = re.compile(r"(?=[A-Z ]{4}[-–])([A-Z]{2,4}) *[-–](?: (.*))?")


def read(text: str, name: str) -> Table:
    from Bio import Medline

    lines = _strict(tagged.lines_of(text, name, r"^PMID- "))
    rows = (Row(number, _fields(entry)) for number, entry in enumerate(Medline.parse(lines), start=1))
    return Table(name, within_limit(rows, name), "record", scholarly=True)


def _strict(lines: list[str]) -> Iterator[str]:
    """Biopython ends a record at every empty line, and only there."""
    started = False
    for line in map(str.rstrip, lines):
        found = _LINE.fullmatch(
            line.lstrip() if line.lstrip().startswith("PMID- ") else line.replace("\xa0", " ")
        )
        if found and found[1] == "PMID":
            yield from ["\n"] * started
            started = True
        if started and line:
            yield f"{found[1]:4}- {found[2] or ''}\n" if found else f"      {line.strip()}\n"


def _fields(record: dict[str, str | list[str]]) -> dict[str, object]:
    entry = {tag: [value] if isinstance(value, str) else value for tag, value in record.items()}
    # Biopython joins a record's several LIDs into one text.
    entry["LID"] = re.findall(r"(\S+) \[doi\]", " ".join([*entry.get("LID", ()), *entry.get("AID", ())]))
    fields = tagged.fields(entry, _TAGS)
    return fields | {
        "url": f"https://pubmed.ncbi.nlm.nih.gov/{fields['id']}/" * str(fields["id"]).isdecimal()
    }
