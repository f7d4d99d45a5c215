"""Reading the XML that EndNote exports, and that Zotero, Mendeley and Covidence write too."""

import io
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree

from rankfilter.domain import addresses
from rankfilter.errors import RankfilterError
from rankfilter.sources.rows import Row, Table, within_limit

_PATHS = {
    "id": "accession-num rec-number",
    "title": "titles/title",
    "abstract": "abstract",
    "doi": "electronic-resource-num",
    "journal": "titles/secondary-title periodical/full-title",
    "volume": "volume",
    "issue": "number issue",
    "pages": "pages",
    "publisher": "publisher",
    "standard number": "isbn",
    "date": "dates/pub-dates/date",
    "year": "dates/year",
    "tag label": "label",  # the EndNote library's own label, which is not a keep or a drop
    "tag N1": "notes",
}
_OTHERS = ("research-notes", "work-type", *(f"custom{number}" for number in range(1, 9)))
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]|&#x?0*[1-8];|&#x0*([bcef]|1[0-9a-f]);", re.IGNORECASE)


def read(text: str, name: str) -> Table:
    try:
        rows = within_limit((Row(n, _fields(record)) for n, record in enumerate(_records(text), 1)), name)
    except (ElementTree.ParseError, DefusedXmlException) as error:
        cause = error if isinstance(error, ElementTree.ParseError) else "it defines entities"
        raise RankfilterError(f"{name} is not sound XML ({cause}); export it again.") from error
    return Table(name, rows, "record", scholarly=True)


def _records(text: str) -> Iterator[Element]:
    for _, element in ElementTree.iterparse(io.StringIO(_NOT_XML.sub(" ", text).lstrip())):
        if element.tag == "record":
            yield element
            element.clear()


def _with_markup(element: Element) -> str:
    """Return an element's text, with raised and lowered styles as the tags that cleaning understands."""
    parts = [element.text or ""]
    for child in element:
        text = "".join(child.itertext())
        face = child.get("face", "")
        if "superscript" in face:
            text = f"<sup>{text}</sup>"
        elif "subscript" in face:
            text = f"<sub>{text}</sub>"
        parts += [text, child.tail or ""]
    return "".join(parts)


def _fields(record: Element) -> dict[str, object]:
    def texts(path: str) -> list[str]:
        # EndNote ends a paragraph with a carriage return; a line feed is only the file's layout.
        found = (_with_markup(each).replace("\n", " ").strip() for each in record.iterfind(path))
        return [text for text in found if text]

    paths = _PATHS | {f"tag {name}": name for name in _OTHERS}
    fields = {
        field: found[0]
        for field, choices in paths.items()
        if (found := [text for path in choices.split() for text in texts(path)])
    }
    if (year := fields.get("year", "")) and re.search(r"\d{4}|^[\d/.-]+$", date := fields.get("date", "")):
        fields["date"] = date if year[:4] in date else ""  # it can be the day that the record was entered
    links = texts("urls/related-urls/url") + texts("urls/web-urls/url") + texts("urls/*/url")
    return {
        **fields,
        "type": next((each.get("name") for each in record.iterfind("ref-type")), ""),
        "pmid": texts("accession-num") if texts("remote-database-provider") == ["NLM"] else "",
        "authors": texts("contributors/authors/author"),
        "editors": texts("contributors/secondary-authors/author"),
        "url": next((link for link in links if addresses.link(link)), ""),
    }
