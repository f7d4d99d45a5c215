"""Telling a file's format from its content, so that a wrong one can be named."""

import re

from rankfilter.sources.columns import TEXT_FIELDS, find_columns
from rankfilter.sources.formats import url_list

_BYTES = {
    b"%PDF": "a PDF",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file (save it as a plain .xlsx)",
    b"\x1f\x8b": "a compressed file (unpack it)",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"SQLite format": "a database",
    b"PAR1": "Parquet",
}
_TEXT = {
    r"\A\s*(\{\s*[\"}]|\[\s*(\{|\]\s*\Z|\"))": "JSON",
    r"(?i)\A\s*<(!doctype html|html|head|body|table)\b": "a web page",
    r"\A\s*(<[?!][^>]*>\s*)*(<xml\b[^>]*>\s*)?<records\b": "EndNote XML",
    r"\A\s*<(\?xml|xml|rss)\b": "XML",
    r"\A\s*%0 \w": "EndNote's tagged format (export XML or RIS instead)",
}
# A search history or a comment may stand above these.
_FIRST_RECORD = {
    r"^[ \t]*TY\s{1,3}[-–] *\w": "RIS",
    r"^[ \t]*PMID- +\d|^(OWN |STAT|FAU )- \w": "MEDLINE",
    r"^PT [A-Z] *\n\n?[A-Z]{2} ": "Web of Science text",
    r"^[ \t]*@[A-Za-z]+\s*[{(][^\n]*(,|=|\n)": "BibTeX",
}


def of_bytes(data: bytes) -> str:
    """Return the name of the binary format that the data starts like, or "" if there is none."""
    if data.startswith(b"PK\x03\x04"):
        return (
            "XLSX" if b"xl/workbook.xml" in data else "a zip archive or a document that is no Excel workbook"
        )
    return next((name for start, name in _BYTES.items() if data.startswith(start)), "")


def of_text(text: str) -> str:
    """Return the name of a text's format, or "" for a table, which has no signature."""
    start = text[:100_000].replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    if found := next((name for pattern, name in _TEXT.items() if re.match(pattern, start[:5000])), ""):
        return found
    places = {
        m.start(): name for p, name in _FIRST_RECORD.items() if (m := re.search(p, start, re.MULTILINE))
    }
    if places and not _in_a_cell(start[: min(places)]):
        return places[min(places)]
    return "URLs" if url_list.looks_like_one(start[:5000]) else ""


def _in_a_cell(before: str) -> bool:
    """Return True if what follows this text is inside a table's quoted cell, as a whole citation may be."""
    header = find_columns(re.split("[,;\t]", before.lstrip().partition("\n")[0]))
    return before.count('"') % 2 == 1 and not header.keys().isdisjoint(TEXT_FIELDS)
