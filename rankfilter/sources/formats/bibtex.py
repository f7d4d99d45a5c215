"""BibTeX and BibLaTeX."""

import logging
import re
from collections.abc import Iterator
from itertools import islice

import bibtexparser
from bibtexparser.middlewares import RemoveEnclosingMiddleware, ResolveStringReferencesMiddleware
from bibtexparser.middlewares.names import split_multiple_persons_names
from bibtexparser.model import Entry, ParsingFailedBlock
from pylatexenc.latex2text import LatexNodes2Text, MacroTextSpec, get_default_latex_context_db

from rankfilter.errors import RankfilterError
from rankfilter.sources.rows import MAX_RECORDS, Row, Table, too_many, within_limit

_PROSE = ("title", "abstract", "journal", "journaltitle", "booktitle", "note", "annote")
_SPELLED = {"textbraceleft": "{", "textbraceright": "}", "textless": "<", "textgreater": ">"}
_SPELLED |= {
    "textasciitilde": "~",
    "textasciicircum": "^",
    "textbackslash": "\\",
    "TeX": "TeX",
    "LaTeX": "LaTeX",
}
# Databases leave these as they are, where LaTeX would see a comment, a table or a formula.
_BARE = re.compile(r"(?<!\\)([%&#]|\$(?=\d[\d,.]*(?:[\s;:)]|$)))")
_STRUCTURE = re.compile(r'\\.|[{}"]|(?:^|(?<=[,}"]))[ \t]*%', re.MULTILINE)

_context = get_default_latex_context_db()
_context.add_context_category("spelled", [MacroTextSpec(*each) for each in _SPELLED.items()], prepend=True)
for _library in ("bibtexparser", "pylatexenc"):
    logging.getLogger(_library).setLevel(logging.CRITICAL)  # what matters is reported here


def read(text: str, name: str) -> Table:
    if any(islice(re.finditer(r"@\w+\s*[{(]", text), MAX_RECORDS, None)):
        raise too_many(name)
    rows = (Row(number, _fields(entry)) for number, entry in enumerate(_entries(text, name), start=1))
    return Table(name, within_limit(rows, name), "record", scholarly=True)


def _entries(text: str, name: str) -> Iterator[Entry]:
    """The library sets aside an entry that repeats a key or a field, as joined exports do."""
    library = bibtexparser.parse_string(_uncommented(text), parse_stack=[])
    entries = []
    for block in library.blocks:
        if isinstance(block, ParsingFailedBlock) and block.ignore_error_block is None:
            raise RankfilterError(
                f"The entry at line {(block.start_line or 0) + 1} of {name} is not valid BibTeX; "
                "check its braces and commas, or export again."
            )
        while isinstance(block, ParsingFailedBlock) and block.ignore_error_block:
            block = block.ignore_error_block
        if isinstance(block, Entry):
            entries.append((block.key, block))
            block.key = str(len(entries))
    whole = bibtexparser.Library([*library.strings, *(entry for _, entry in entries)])
    for step in (ResolveStringReferencesMiddleware(), RemoveEnclosingMiddleware()):
        whole = step.transform(whole)
    for (key, _), entry in zip(entries, whole.entries, strict=True):
        entry.key = key
        yield entry


def _uncommented(text: str) -> str:
    """The library reads a comment between fields as part of one. Inside a value, % is text."""
    parts, start, depth, quoted = [], 0, 0, False
    for found in _STRUCTURE.finditer(text):
        if found.start() < start:
            continue
        if (mark := found[0]) in "{}":
            depth = max(0, depth + (1 if mark == "{" else -1))
        elif mark == '"':
            quoted ^= depth == 1
        elif mark.strip() == "%" and depth <= 1 and not quoted:
            parts.append(text[start : found.start()])
            start = text.find("\n", found.end()) % (len(text) + 1)
    return "".join([*parts, text[start:]])


def _fields(entry: Entry) -> dict[str, object]:
    raw = {field.key.lower(): " ".join(str(field.value).split()) for field in entry.fields}
    fields: dict[str, object] = {
        key: _plain(value) if key in _PROSE else re.sub(r"\\(?=[_%&#~])|[{}]", "", value)
        for key, value in raw.items()
    }
    address = re.search(r"https?://[^\s}]+", raw.get("howpublished", ""))
    is_preprint = "arxiv" in (raw.get("archiveprefix") or raw.get("eprinttype", "")).lower()
    return fields | {
        "id": entry.key,
        "author": [
            _plain(each) for each in split_multiple_persons_names(raw.get("author", "")) if each != "others"
        ],
        "journal": fields.get("journal") or fields.get("journaltitle") or fields.get("booktitle"),
        "pages": str(fields.get("pages", "")).replace("--", "-"),
        "url": fields.get("url") or (address and address[0]),
        "doi": fields.get("doi") or (f"arXiv:{raw.get('eprint')}" if is_preprint else ""),
    }


def _plain(latex: str) -> str:
    if not re.search(r"\\|\$.*\$|--|``|\w~\w", latex):  # the library takes a millisecond a line
        return latex.replace("{", "").replace("}", "")
    escaped = _BARE.sub(r"\\\1", latex).replace(" ~", r" \textasciitilde{}")
    try:
        return str(LatexNodes2Text(_context).latex_to_text(escaped))
    except Exception:  # it raises nearly anything on a macro without its arguments
        return latex
