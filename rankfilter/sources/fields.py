"""Reading one row's fields from the columns that may hold them."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence

from rankfilter.domain import addresses
from rankfilter.domain.cleaning import cleaned, is_missing
from rankfilter.domain.retractions import is_retracted
from rankfilter.sources.dates import put_together
from rankfilter.sources.rows import Row
from rankfilter.support.spreadsheet import LINK_FORMULA
from rankfilter.support.text import one_line

Fields = dict[str, str]

_PROSE = ("title", "snippet", "journal", "authors")
# Some managers run a second address, or the next RIS field, into the same cell.
_RUN_ON = re.compile(r"[;,]? (?:https?://|[A-Z][A-Z0-9] - ).*")
_NAME_PARTS = (("family", "given"), ("lastName", "firstName"), ("name",), ("literal",), ("fullName",))


def read_fields(row: Row, columns: Mapping[str, Sequence[str]], *, markup: bool, from_r: bool) -> Fields:
    """A title or an id may really be "NA", unless the file is `from_r`, which writes that for nothing."""

    def values(field: str) -> Iterator[str]:
        for name in columns.get(field, ()):
            if (value := row.values.get(name)) is None or value == "":
                continue
            text = as_text(value, {"authors": "; ", "date": "-"}.get(field, " "))
            text = cleaned(text, markup=markup) if field in _PROSE else one_line(text)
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
        fields["doi"] = _RUN_ON.sub("", fields["doi"])
    month, day, last_page = (fields.pop(field, "") for field in ("month", "day", "last page"))
    if "date" in fields:
        fields["date"] = put_together(list(values("date")), month, day)
    if last_page and fields.get("pages", "").isalnum():
        fields["pages"] += f"-{last_page}"
    return fields


def as_text(value: object, separator: str = " ") -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list | tuple):
        return separator.join(filter(None, (as_text(item, separator) for item in value)))
    if isinstance(value, Mapping):  # a person, as CSL, Zotero and others give one
        names = (", ".join(filter(None, (as_text(value.get(p)) for p in parts))) for parts in _NAME_PARTS)
        return next(filter(None, names), "")
    return "" if value is None or (isinstance(value, float) and math.isnan(value)) else str(value)


def _address(cell: str) -> str:
    if formula := LINK_FORMULA.fullmatch(cell):
        return formula[1]
    return _RUN_ON.sub("", cell) if " " in cell else cell
