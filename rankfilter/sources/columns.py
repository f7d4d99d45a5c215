"""The usual names of a hit's fields. Where a record has several, the earlier name wins."""

from collections.abc import Iterable

from rankfilter.support.text import fold

_NAMES = {
    "id": "id, record id, key, pmid, accession number, central id, internal id, eid, ut unique wos id",
    "title": "title, article title, primary title, document title, item title, headline, display name, name, "
    "metadata title",
    "snippet": "snippet, abstract, abstract note, description, summary, content, text, body, passage, "
    "excerpt, page content",
    "url": "url, link, href, article url, plink, uri, primary location landing page url, page url, "
    "source url, links, metadata url",
    "doi": "doi, item doi",
    "date": "date, published, published date, published at, published on, date published, publication date, "
    "pub date, year, publication year, pub year, created at, metadata date",
    "month": "month",
    "day": "day",
    "authors": "authors, author, author s, author names, authorships author display name",
    "journal": "journal, journal title, journal book, publication title, source title, publication, "
    "primary location source display name, source",
    "volume": "volume, biblio volume",
    "pages": "pages, first page, start page, page start, biblio first page",
    "last page": "last page, end page, page end, biblio last page",
    "question": "question",
}
_SCHOLARLY = (
    "abstract",
    "abstract note",
    "doi",
    "pmid",
    "issn",
    "journal",
    "journal title",
    "volume",
    "short title",
)

TEXT_FIELDS = ("title", "snippet", "url", "doi")
MAIN_FIELDS = ("title", "snippet", "url", "date", "doi", "id")


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name)))


def find_columns(names: Iterable[str]) -> dict[str, list[str]]:
    """For each field that is there, the columns that may hold it, best first."""
    spellings: dict[str, list[str]] = {}
    for name in names:
        spellings.setdefault(_plain(name), []).append(name)
    found = {
        field: [
            name for usual in usual_names.replace(" ", "").split(",") for name in spellings.get(usual, [])
        ]
        for field, usual_names in _NAMES.items()
    }
    return {field: columns for field, columns in found.items() if columns}


def column_named(names: Iterable[str], wanted: str) -> str:
    """In any letter case and spacing; empty if there is none."""
    return next((name for name in names if _plain(name) == _plain(wanted)), "")


def has_scholarly_columns(names: Iterable[str]) -> bool:
    return not {_plain(name) for name in names}.isdisjoint(map(_plain, _SCHOLARLY))
