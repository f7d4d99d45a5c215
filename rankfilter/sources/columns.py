"""The usual names of a hit's fields. Where a record has several, the earlier name wins."""

from collections.abc import Iterable

from rankfilter.text import fold

_NAMES = {
    "id": "id, record id, key, pmid, accession number, central id, internal id",
    "title": "title, article title, primary title, document title, headline, display name, name",
    "snippet": "snippet, abstract, abstract note, description, summary, content, text, body, passage, "
    "excerpt, page content",
    "url": "url, link, href, article url, plink, uri",
    "doi": "doi",
    "date": "date, published, published date, published at, date published, publication date, pub date, "
    "year, publication year",
    "question": "question",
}
_SCHOLARLY = ("abstract", "abstract note", "doi", "pmid", "issn", "journal", "journal title")

TEXT_FIELDS = ("title", "snippet", "url", "doi")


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


def has_scholarly_columns(names: Iterable[str]) -> bool:
    return not {_plain(name) for name in names}.isdisjoint(map(_plain, _SCHOLARLY))
