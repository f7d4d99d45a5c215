"""A brief's sources, for a reference manager."""

import re
from urllib.parse import quote

from rankfilter.duplicates.titles import words
from rankfilter.exchange.brief import Brief, Entry
from rankfilter.exchange.writers import WRITERS
from rankfilter.support.text import one_line

_RIS_COLUMNS = ("title", "url", "doi", "journal", "volume", "pages", "authors", "snippet", "date", "note")
# BibTeX counts even an escaped brace, so braces are spelled out.
_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_"}
    | {"{": r"\textbraceleft{}", "}": r"\textbraceright{}", "\\": r"\textbackslash{}"}
    | {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "<": r"\textless{}", ">": r"\textgreater{}"}
)


def as_ris(brief: Brief) -> bytes:
    rows = (
        (e.title, e.link, e.doi, e.journal, e.volume, e.pages, e.authors, e.text, e.date, e.note)
        for e in brief.entries
    )
    return WRITERS["ris"](_RIS_COLUMNS, (tuple(value or None for value in row) for row in rows))


def as_bibtex(brief: Brief) -> bytes:
    return "\n".join(map(_bibtex, brief.entries)).encode()


def _bibtex(entry: Entry) -> str:
    texts = {
        "journal": entry.journal,
        "howpublished": entry.site * (not entry.journal),
        "year": entry.date[:4],
        "date": entry.date,
        "volume": entry.volume,
        "pages": re.sub(r"(?<=\w)[-–](?=\w)", "--", entry.pages),
        "abstract": one_line(entry.text),
        "annote": entry.note,  # `note` would be printed in the bibliography
    }
    fields = {
        "title": f"{{{entry.title.translate(_LATEX)}}}",  # which keeps its capitals
        "author": " and ".join(map(_name, filter(None, entry.authors.split("; ")))),
        **{name: text.translate(_LATEX) for name, text in texts.items()},
        "doi": quote(entry.doi, safe="/:;()<>[]+#"),
        "url": entry.link,
    }
    first = next(
        (word for word in words(f"{entry.authors} {entry.site}") if word.isascii() and word.isalpha()),
        "source",
    )
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@{'article' if entry.journal else 'misc'}{{{first}{entry.date[:4]}-{entry.number},\n{lines}}}\n"


def _name(author: str) -> str:
    """What BibTeX would misread as several people, or refuse, stands in braces as it is."""
    name = re.sub(r"^([^,]+) ([A-Z]{1,3})$", r"\1, \2", author).translate(_LATEX)
    return f"{{{name}}}" if name.count(",") > 1 or " and " in name.lower() else name
