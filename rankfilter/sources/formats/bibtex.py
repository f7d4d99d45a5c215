"""Reading BibTeX and BibLaTeX."""

import logging
import re
from collections.abc import Iterator, Mapping
from itertools import islice

import bibtexparser
from bibtexparser.middlewares.names import split_multiple_persons_names
from bibtexparser.model import Entry, ParsingFailedBlock, String

from rankfilter.errors import RankfilterError
from rankfilter.sources.formats import latex
from rankfilter.sources.rows import MAX_RECORDS, Row, Table, too_many, within_limit

_PROSE = (
    *("title", "subtitle", "abstract", "journal", "journaltitle", "booktitle", "note", "annote"),
    *("publisher", "school", "institution", "organization"),
)
_INHERITED = (
    "year",
    "date",
    "month",
    "booktitle",
    "editor",
    "publisher",
    "volume",
    "isbn",
    "issn",
    "journal",
)
_STRUCTURE = re.compile(r'\\.|[{}"]|(?:^|(?<=[,}"]))[ \t]*%', re.MULTILINE)
_WITHOUT_KEY = re.compile(
    r"^([ \t]*@(?!string|comment|preamble)\w+\s*\{)(?=\s*\w+\s*=\s*[{\"\w])", re.I | re.M
)

Fields = dict[str, str]

logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)  # this module reports the problems that matter


def read(text: str, name: str) -> Table:
    if any(islice(re.finditer(r"@\w+\s*[{(]", text), MAX_RECORDS, None)):
        raise too_many(name)
    entries = list(_entries(text, name))
    by_key = {entry.key.lower(): fields for entry, fields in entries}
    rows = (
        Row(number, _as_row(entry, _inherited(fields, by_key) | fields))
        for number, (entry, fields) in enumerate(entries, start=1)
    )
    return Table(name, within_limit(rows, name), "record", scholarly=True)


def _entries(text: str, name: str) -> Iterator[tuple[Entry, Fields]]:
    """Yield each entry with its values. One may repeat a key, as in joined exports, or have none."""
    library = bibtexparser.parse_string(_WITHOUT_KEY.sub(r"\1,", _uncommented(text)), parse_stack=[])
    strings: Fields = {}
    for block in library.blocks:
        if isinstance(block, ParsingFailedBlock) and block.ignore_error_block is None:
            raise RankfilterError(
                f"The entry at line {(block.start_line or 0) + 1} of {name} is not valid BibTeX; "
                "check its braces and commas, or export again."
            )
        while isinstance(block, ParsingFailedBlock) and block.ignore_error_block:
            block = block.ignore_error_block
        if isinstance(block, String):
            strings[block.key.lower()] = _value(block.value, strings)
        elif isinstance(block, Entry):
            values = {_name(field.key): _value(str(field.value), strings) for field in block.fields}
            yield block, {key: " ".join(value.split()) for key, value in values.items()}


def _name(key: str) -> str:
    """Return a field's name. The library makes any stray line above a field part of it."""
    return key.rpartition("\n")[2].strip().lower()


def _value(source: str, strings: Mapping[str, str]) -> str:
    """Return a field's value with its parts joined, which the library leaves as `name # "text"`."""
    parts = []
    start = depth = 0
    quoted = False
    if "#" in source:
        for mark in re.finditer(r'\\.|[{}"#]', source):
            if mark[0] in "{}":
                depth += 1 if mark[0] == "{" else -1
            elif mark[0] == '"' and depth == 0:
                quoted = not quoted
            elif mark[0] == "#" and depth == 0 and not quoted:
                parts.append(source[start : mark.start()].strip())
                start = mark.end()
    parts.append(source[start:].strip())
    return "".join(
        part[1:-1] if part.startswith(("{", '"')) else strings.get(part.lower(), part) for part in parts
    )


def _inherited(fields: Fields, by_key: Mapping[str, Fields]) -> Fields:
    """Return what an entry takes from the book or the proceedings that it refers to."""
    if not fields.get("crossref") or not (parent := by_key.get(fields["crossref"].lower())):
        return {}
    return {"booktitle": parent.get("title", "")} | {key: parent[key] for key in _INHERITED if key in parent}


def _uncommented(text: str) -> str:
    """Return the text without its comments, since the library reads one between fields as part of a field.

    Inside a value, % is text and stays.
    """
    parts = []
    start = depth = 0
    quoted = False
    for found in _STRUCTURE.finditer(text):
        if found.start() < start:
            continue
        if (mark := found[0]) in "{}":
            depth = max(0, depth + (1 if mark == "{" else -1))
        elif mark == '"':
            if depth == 1:
                quoted = not quoted
        elif mark.strip() == "%" and depth <= 1 and not quoted:
            parts.append(text[start : found.start()])
            line_end = text.find("\n", found.end())
            start = len(text) if line_end == -1 else line_end
    return "".join([*parts, text[start:]])


def _as_row(entry: Entry, raw: Fields) -> dict[str, object]:
    """Return an entry's fields as plain text, under the column names that are looked for."""
    fields = {
        key: latex.as_text(value) if key in _PROSE else re.sub(r"\\(?=[_%&#~])|[{}]", "", value)
        for key, value in raw.items()
    }

    def first(*names: str) -> str:
        return next((fields[name] for name in names if fields.get(name)), "")

    address = re.search(r"https?://[^\s}]+", raw.get("howpublished", ""))
    in_arxiv = "arxiv" in first("archiveprefix", "eprinttype").lower()
    return {
        **fields,
        "id": entry.key,
        "item type": first("entrysubtype") or entry.entry_type,
        "title": ": ".join(filter(None, (first("title"), first("subtitle")))),
        "author": _names(raw.get("author", "")),
        "editor": _names(raw.get("editor", "")),
        "journal": first("journal", "journaltitle", "booktitle"),
        "issue": first("number", "issue"),
        "pages": first("pages").replace("--", "-"),
        "publisher": first("publisher", "school", "institution", "organization"),
        "url": first("url") or (address and address[0]),
        "doi": first("doi") or (f"arXiv:{raw.get('eprint')}" if in_arxiv else ""),
    }


def _names(field: str) -> list[object]:
    """Return the names in a field. One that stands in braces is an organisation's."""
    names: list[object] = []
    for name in split_multiple_persons_names(field):
        if re.fullmatch(r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}", name):
            names.append({"literal": latex.as_text(name)})
        elif name != "others":
            names.append(latex.as_text(name))
    return names
