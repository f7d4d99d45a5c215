"""RIS, as reference managers and databases write it."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

import rispy

from rankfilter.sources.dates import put_together
from rankfilter.sources.formats import tagged
from rankfilter.sources.rows import Row, Table, within_limit

_TAGS = {
    "id": "ID AN",
    "title": "TI T1 CT BT",
    "abstract": "AB N2",
    "url": "UR LK L2",
    "doi": "DO DI L3 M3",
    "authors": "AU A1",
    "journal": "JF JO T2 JA J2",
    "volume": "VL",
    "pages": "SP",
    "last page": "EP",
    "type of work": "M3 PT",
    "date": "DA",
    "year": "PY Y1",
}
OWN_NOTE = "rankfilter "  # starts a note that holds one of our own columns
PARAGRAPHS = "paragraphs at"  # the note that says where the abstract's lines broke
_PROSE = ("AB", "N2", "N1")
_ASREVIEW_LABEL = re.compile(r"ASReview_(relevant|irrelevant)")
_ASREVIEW_FIELD = re.compile(r"(asreview_\w+): (.*)")
_LINE = re.compile(r"([ \t]*)([A-Z][A-Z0-9])([ \t\xa0]{1,3})[-–](?:[ \t\xa0](.*))?")
_SURE = re.compile(r"(PY|DA|Y1|DO|VL|SP|EP)\W+\d[\w/.()-]*|UR\W+http\S+|(TY|ER)\W+[A-Z]*")


def read(text: str, name: str) -> Table:
    text = re.sub(r"(ER {1,3}- *)\ufeff?(?=TY {1,3}- )", r"\1\n", text)  # files that were joined
    records = list(_records(tagged.lines_of(text, name, r"^[ \t]*TY\s{1,3}[-–]")))
    tags = {line[:2] for record, _ in records for line in record} | {"TY"}
    parser = rispy.RisParser(mapping={t: t for t in tags}, list_tags=list(tags), delimiter_tags_mapping={})
    entries = (parser.parse_lines(iter(["TY  - GEN", *record, "ER  - "]))[0] for record, _ in records)
    rows = within_limit((Row(number, _fields(entry)) for number, entry in enumerate(entries, start=1)), name)
    warnings = [tagged.cut_short(name, len(records))] if records and not records[-1][1] else []
    return Table(name, rows, "record", tuple(warnings), scholarly=True)


def _records(lines: list[str]) -> Iterator[tuple[list[str], bool]]:
    """Each in the strict form, with whether it was ended: rispy silently drops a record in any other."""
    record: list[str] = []
    typed, last, layout = False, "", None
    for line in lines:
        found = _LINE.fullmatch(line.rstrip())
        if found and last in _PROSE and _is_prose(found, layout):
            found = None
        if not found:
            if last and line.strip():
                record[-1] += f" {line.strip()}"
            continue
        last, layout = found[2], layout or (found[1], len(found[3]))
        if last == "ER" or (last == "TY" and typed):
            yield from [(record, last == "ER")] * (typed or _has_text(record))
            record, typed = [], False
        if last == "ER":
            last = ""
        else:
            typed |= last == "TY"
            record.append(f"{last}  - {found[4] or ''}")
    yield from [(record, False)] * (typed or _has_text(record))


def _is_prose(line: re.Match[str], layout: tuple[str, int] | None) -> bool:
    """A wrapped abstract may go on with "CT - guided" or "ER - positive"."""
    indent, tag, gap, _ = line.groups()
    if _SURE.fullmatch(line[0].strip()):
        return False
    return tag in ("ER", "CT") or (layout != (indent, len(gap)) and (len(gap) == 1 or bool(indent)))


def _has_text(record: list[str]) -> bool:
    """Ovid puts its search history between records, under a tag."""
    return any(line[:2] in ("TI", "T1", "AB", "N2", "UR", "DO") for line in record)


def _fields(entry: tagged.Entry) -> dict[str, object]:
    fields = tagged.fields(entry, _TAGS)
    for note in entry.get("N1", ()):
        if note.startswith(OWN_NOTE):
            name, _, fields[name] = note.removeprefix(OWN_NOTE).partition(": ")
            fields["abstract"] = "\n".join(entry.get("AB", ()))  # exports of format 1 gave each its own tag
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
