"""Reading a file, or a caller's own records, into hits."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import date
from importlib import import_module
from pathlib import Path, PurePath

from rankfilter.errors import RankfilterError
from rankfilter.sources.base import HitSource
from rankfilter.sources.formats import signatures, workbook
from rankfilter.sources.hits import HitFile, to_hits
from rankfilter.sources.rows import Table, as_row, within_limit
from rankfilter.support.decoding import decode_with_warning, read_bytes
from rankfilter.support.text import COLOUR_CODE, one_line

ACCEPTED = (
    "CSV, TSV, XLSX, JSON, JSON Lines, RIS, MEDLINE, BibTeX, EndNote XML, Web of Science text, "
    "or a list of URLs"
)
_FORMATS = {
    **dict.fromkeys((".csv", ".tsv"), "CSV"),
    ".xlsx": "XLSX",
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), "JSON"),
    ".ris": "RIS",
    ".nbib": "MEDLINE",
    ".bib": "BibTeX",
}
# The module that reads each format, which is imported only when it is needed.
_READERS = {"CSV": "delimited", "JSON": "json_records", "RIS": "ris", "URLs": "url_list"}
# Databases save these formats under any ending, so their content alone decides.
_UNMISTAKABLE = {
    "MEDLINE": "medline",
    "BibTeX": "bibtex",
    "EndNote XML": "endnote_xml",
    "Web of Science text": "web_of_science",
}


def file_source(path: Path, columns: Mapping[str, str] | None = None) -> HitSource:
    """Return a source that reads a file when it is asked, and gives all its hits for any question."""
    return HitSource(one_line(path.name), lambda _: read_path(path, columns).whole())


def records_source(records: Iterable[Mapping[str, object]], name: str = "hits") -> HitSource:
    """Return a source that gives a caller's own records as hits. It can be asked only once."""
    rows = (as_row(number, record, name) for number, record in enumerate(records, start=1))
    return HitSource(
        name, lambda _: to_hits(Table(name, within_limit(rows, name), "record", day=date.today())).whole()
    )


def read_path(path: Path, columns: Mapping[str, str] | None = None) -> HitFile:
    """Return the hits in a file on disk. `columns` maps a field to the column to read it from."""
    return read_file(one_line(path.name), read_bytes(path), columns)


def read_file(name: str, data: bytes, columns: Mapping[str, str] | None = None) -> HitFile:
    """Return the hits in a file's bytes. `columns` maps a field to the column to read it from."""
    return to_hits(read_table(name, data), columns)


def read_table(name: str, data: bytes) -> Table:
    """Return a file's rows, in whichever format its content shows, or else its ending.

    Raise an error if the file holds no records.
    """
    promised = _FORMATS.get(PurePath(name).suffix.lower(), "")
    if found := signatures.of_bytes(data):
        _check(name, promised, found)
        table = workbook.read(data, name)
    else:
        table = _text_table(name, data, promised)
    if not table.rows:
        raise RankfilterError(f"{name} holds no records; check that the export worked.")
    return table


def _text_table(name: str, data: bytes, promised: str) -> Table:
    text, warning = read_text(name, data)
    if not text.strip():
        return Table(name, [], "row")
    found = signatures.of_text(text)
    _check(name, promised, found)
    module = (_READERS | _UNMISTAKABLE)[found or promised or "CSV"]
    table: Table = import_module(f"rankfilter.sources.formats.{module}").read(text, name)
    return replace(table, warnings=(warning, *table.warnings)) if warning else table


def read_text(name: str, data: bytes) -> tuple[str, str]:
    """Return a file's text, and any warning about its encoding.

    A code fence that a chat put around the whole file is left out. Lines keep their numbers.
    """
    text, warning = decode_with_warning(data, name)
    text = COLOUR_CODE.sub("", text)  # a colour code before a tag would keep its line from being read
    if opening := re.match(r"(\s*)```\w* *(?=[\r\n])", text):
        inside = text[opening.end() :].rstrip()
        if inside.endswith(("\n```", "\r```")):
            return opening[1] + inside.removesuffix("```"), warning
    return text, warning


def _check(name: str, promised: str, found: str) -> None:
    """Raise an error if the format that was found cannot be read, or is not the one the ending promises.

    A file that is not what its name says is refused because somebody may have picked the wrong one.
    """
    if found in _UNMISTAKABLE or (found == "RIS" and promised in _UNMISTAKABLE):
        return
    if found and found not in (*_READERS, "XLSX"):
        what = f"is not {promised}: it" if promised else "cannot be read: it"
        raise RankfilterError(f"{name} {what} looks like {found}; give {ACCEPTED}.")
    if found and promised and found != promised and (found, promised) != ("URLs", "CSV"):
        ending = next((ending for ending, format_ in _FORMATS.items() if format_ == found), ".txt")
        raise RankfilterError(f"{name} is not {promised}: it holds {found}; rename it to end in {ending}.")
    if not found and promised in ("XLSX", "RIS", *_UNMISTAKABLE):
        raise RankfilterError(f"{name} is not {promised}; give {ACCEPTED}, under its own ending.")
