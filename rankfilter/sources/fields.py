"""Reading one row's fields from the columns that may hold them."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence

from rankfilter.domain import addresses, citations, names
from rankfilter.domain.citations import is_retracted
from rankfilter.domain.cleaning import cleaned, is_missing
from rankfilter.domain.names import Name
from rankfilter.sources.dates import put_together
from rankfilter.sources.rows import Row
from rankfilter.support.spreadsheet import LINK_FORMULA
from rankfilter.support.text import one_line

Fields = dict[str, str]

_PROSE = ("title", "snippet", "journal", "publisher")
_PEOPLE = ("authors", "editors")
_PMID = re.compile(r"(?:\D*[/: ])?(\d{1,9})(?:\.0|/)?")  # alone, or at the end of an address
_ISSN = re.compile(r"(?<![\d-])\d{4}-?\d{3}[\dXx](?![\d-])")
# Some managers run a second address, or the next RIS field, into the same cell.
_RUN_ON = re.compile(r"[;,]? (?:https?://|[A-Z][A-Z0-9] - ).*")
_NAME_PARTS = (("family", "given"), ("lastName", "firstName"), ("name",), ("literal",), ("fullName",))


def read_fields(row: Row, columns: Mapping[str, Sequence[str]], *, markup: bool, from_r: bool) -> Fields:
    """Return a row's fields as clean text, each from the first of its columns that has a value.

    `markup` says that the text may still hold markup. A title, an id or a question may really be "NA", so
    that counts as missing only if the file is `from_r`: R writes it for a missing value.
    """

    def values(field: str) -> Iterator[str]:
        for name in columns.get(field, ()):
            if (value := row.values.get(name)) is None or value == "":
                continue
            if field in _PEOPLE:
                text = names.as_text(_names(value, markup=markup))
            elif field in _PROSE:
                text = cleaned(as_text(value), markup=markup)
            else:
                text = one_line(as_text(value, "-" if field == "date" else " "))
            missing = (from_r and text == "NA") if field in ("title", "id", "question") else is_missing(text)
            if text and not missing:
                yield text if field == "snippet" else text.replace("\n", " ")

    fields = {field: value for field in columns if (value := next(values(field), ""))}
    if fields.pop("perhaps url", "") or "url" in fields:
        if not addresses.link(url := _address(fields.get("url", ""))):
            links = map(_address, (*values("url"), *values("perhaps url")))
            url = next((each for each in links if addresses.link(each)), url)
        fields["url"] = url
    fields.pop("publication type", "")
    if is_retracted(fields.get("title", ""), values("publication type"), fields.pop("retraction flag", "")):
        fields["retracted"] = "yes"
    if "://" in fields.get("journal", ""):
        del fields["journal"]
    if " " in fields.get("doi", ""):
        fields["doi"] = citations.doi_within(_RUN_ON.sub("", fields["doi"]))
    if "type" in fields:
        types = (citations.type_named(name, has_journal="journal" in fields) for name in values("type"))
        fields["type"] = next(filter(None, types), "")
    _tidy_identifiers(fields)
    month, day, last_page = (fields.pop(field, "") for field in ("month", "day", "last page"))
    if "date" in fields:
        fields["date"] = put_together(list(values("date")), month, day)
    if last_page and fields.get("pages", "").isalnum():
        fields["pages"] += f"-{last_page}"
    return fields


def _names(value: object, *, markup: bool) -> list[Name]:
    """Return the names in a cell, which holds one text with them all, or a list with an item for each."""
    if isinstance(value, str):
        text = cleaned(value, markup=markup)
        return [] if is_missing(text) else names.names_in(text)
    items = value if isinstance(value, list | tuple) else [value]
    if len(items) == 1 and isinstance(items[0], str) and not items[0].endswith(","):
        return _names(items[0], markup=markup)  # some programs put the whole list under one tag
    found = []
    for item in items:
        text = one_line(cleaned(as_text(item), markup=markup))
        if text and not is_missing(text):
            is_whole = isinstance(item, Mapping) and item.get("literal")
            found.append(Name(text) if is_whole else names.one_name(text))
    return found


def _tidy_identifiers(fields: Fields) -> None:
    """Keep only what is an identifier in each field. RIS and EndNote have one field for ISSN and ISBN."""
    if number := fields.pop("standard number", ""):
        fields.setdefault("issn" if _ISSN.search(number) else "isbn", number)
    if "issn" in fields:
        fields["issn"] = found[0] if (found := _ISSN.search(fields["issn"])) else ""
    if "pmid" in fields:
        fields["pmid"] = found[1] if (found := _PMID.fullmatch(fields["pmid"])) else ""


def as_text(value: object, separator: str = " ") -> str:
    """Return a cell's value as text, with a list's items joined, or "" for a missing value."""
    if isinstance(value, str):
        return value
    if isinstance(value, list | tuple):
        return separator.join(filter(None, (as_text(item, separator) for item in value)))
    if isinstance(value, Mapping):  # a person, as CSL, Zotero and others give one
        forms = (", ".join(filter(None, (as_text(value.get(p)) for p in parts))) for parts in _NAME_PARTS)
        return next(filter(None, forms), "")
    return "" if value is None or (isinstance(value, float) and math.isnan(value)) else str(value)


def _address(cell: str) -> str:
    """Return the address in a cell, without a link formula around it or anything that runs on after it."""
    if formula := LINK_FORMULA.fullmatch(cell):
        return formula[1]
    return _RUN_ON.sub("", cell) if " " in cell else cell
