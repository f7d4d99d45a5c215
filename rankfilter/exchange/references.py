"""Writing a citation as RIS or as BibTeX, for a reference manager."""

import json
import re
from collections.abc import Mapping
from itertools import accumulate
from urllib.parse import quote

from rankfilter.domain import addresses
from rankfilter.domain.citations import OTHER, TYPES, likeliest_type
from rankfilter.domain.names import Name, names_in
from rankfilter.domain.records import Hit
from rankfilter.duplicates.titles import words
from rankfilter.sources.formats.ris import OWN_NOTE, PARAGRAPHS
from rankfilter.support.text import one_line

_RIS_TAGS = {"title": "TI", "url": "UR", "volume": "VL", "issue": "IS", "publisher": "PB", "pmcid": "C2"}
_PAGE_RANGE = re.compile(r"(\w+) ?[-–]+ ?(\w+)")
# BibTeX counts even an escaped brace, so braces are spelled out.
_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_"}
    | {"{": r"\textbraceleft{}", "}": r"\textbraceright{}", "\\": r"\textbackslash{}"}
    | {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "<": r"\textless{}", ">": r"\textgreater{}"}
)
_PUBLISHER_FIELDS = {"phdthesis": "school", "techreport": "institution"}


def ris_record(columns: Mapping[str, object]) -> str:
    """Return one record. What RIS has no tag for goes into one note, which reference managers keep."""
    rest = {name: str(value) for name, value in columns.items() if value not in (None, "")}
    type_ = rest.pop("type", "") or likeliest_type(
        *(rest.get(name, "") for name in ("journal", "url", "doi"))
    )
    lines = [("TY", TYPES.get(type_, OTHER).ris)]
    lines += [(tag, rest.pop(name, "")) for name, tag in _RIS_TAGS.items()]
    lines.append(("JO" if type_ == "article-journal" else "T2", rest.pop("journal", "")))
    for tag, column in (("AU", "authors"), ("A2", "editors")):
        lines += [(tag, _ris_name(name)) for name in names_in(rest.pop(column, ""))]
    lines += _ris_pages(rest) + _ris_identifiers(rest)
    if paragraphs := rest.pop("snippet", "").splitlines():  # many readers keep only one AB
        lines.append(("AB", " ".join(paragraphs)))
        if ends := list(accumulate(len(paragraph) + 1 for paragraph in paragraphs[:-1])):
            rest[PARAGRAPHS] = " ".join(map(str, ends))
    if date := rest.pop("date", ""):
        lines += [("PY", date[:4]), ("DA", date.replace("-", "/"))]
    if rest.keys() == {"note"}:
        lines.append(("N1", f"{OWN_NOTE}note: {rest['note']}"))
    elif rest:
        lines.append(("N1", OWN_NOTE + json.dumps(rest, ensure_ascii=False)))
    tagged = (f"{tag}  - {' '.join(value.splitlines())}\r\n" for tag, value in lines if value)
    return "".join(tagged) + "ER  - \r\n\r\n"


def _ris_name(name: Name) -> str:
    """Return a name. A final comma tells EndNote and Zotero that it is an organisation's."""
    return f"{name.family}," if name.could_be_misread else name.inverted


def _ris_pages(rest: dict[str, str]) -> list[tuple[str, str]]:
    """Take the pages out of `rest`, unless their exact spelling has to stay in the note."""
    found = _PAGE_RANGE.fullmatch(rest.get("pages", ""))
    if not found:
        return [("SP", rest.pop("pages", ""))]
    if found[0] == f"{found[1]}-{found[2]}":
        del rest["pages"]
    return [("SP", found[1]), ("EP", found[2])]


def _ris_identifiers(rest: dict[str, str]) -> list[tuple[str, str]]:
    """Take the identifiers out of `rest`, and return their lines."""
    id_, pmid = rest.pop("id", ""), rest.pop("pmid", "")
    lines = [("ID", id_)] if id_ != pmid else []
    if pmid:
        lines += [("AN", pmid), ("DB", "PubMed")]
    if doi := addresses.doi(rest.get("doi", "")):
        given = rest.pop("doi")
        lines.append(("DO", given[-len(doi) :] if given.lower().endswith(doi) else doi))
    lines.append(("SN", rest.pop("isbn", "") or rest.pop("issn", "")))
    return lines


def bibtex_entry(hit: Hit, note: str, number: int) -> str:
    """Return one entry, whose key ends in the number."""
    type_ = hit.type or likeliest_type(hit.journal, hit.url, hit.doi)
    site = addresses.domain(hit.url)
    entry_type = TYPES.get(type_, OTHER).bibtex
    texts = {
        "entrysubtype": _subtype(hit),
        "booktitle" if entry_type in ("incollection", "inproceedings") else "journal": hit.journal,
        "howpublished": site if entry_type == "misc" and not hit.journal else "",
        _PUBLISHER_FIELDS.get(entry_type, "publisher"): hit.publisher,
        "year": hit.date[:4],
        "date": hit.date,
        "volume": hit.volume,
        "number": hit.issue,
        "pages": re.sub(r"(?<=\w)[-–](?=\w)", "--", hit.pages),
        "isbn": hit.isbn,
        "issn": hit.issn,
        "pmid": hit.pmid,
        "pmcid": hit.pmcid,
        "abstract": hit.snippet,
        "annote": note,  # `note` would be printed in the bibliography
    }
    fields = {
        "title": f"{{{_latex(hit.title)}}}",  # the inner braces keep its capitals
        "author": " and ".join(map(_bibtex_name, names_in(hit.authors))),
        "editor": " and ".join(map(_bibtex_name, names_in(hit.editors))),
        **{name: _latex(text) for name, text in texts.items()},
        "doi": quote(hit.doi, safe="/:;()<>[]+#"),
        "url": hit.url,
    }
    plain_words = (word for word in words(f"{hit.authors} {site}") if word.isascii() and word.isalpha())
    key = f"{next(plain_words, 'source')}{hit.date[:4]}-{number}"
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@{entry_type}{{{key},\n{lines}}}\n"


def _subtype(hit: Hit) -> str:
    """Return the type of a work that BibTeX would not tell from others, as BibLaTeX names it."""
    if hit.type in ("article-magazine", "article-newspaper"):
        return hit.type.removeprefix("article-")
    return hit.type if hit.type and TYPES[hit.type].bibtex == "misc" else ""


def _latex(text: str) -> str:
    return one_line(text).translate(_LATEX)


def _bibtex_name(name: Name) -> str:
    """Return a name. What BibTeX would take apart, or read as several people, stands in braces."""
    if not name.given or " and " in f" {name.inverted} ".lower():
        return f"{{{_latex(name.inverted)}}}"
    return ", ".join(_latex(part) for part in (name.family, name.suffix, name.given) if part)
