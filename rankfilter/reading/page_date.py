"""The date that a page gives for itself.

When in doubt, a page has no date, since an old date drops a source.
"""

import re
from collections.abc import Iterator
from datetime import date

from lxml.html import HtmlElement

from rankfilter.sources.dates import read_dates

_DATE_FIELD = re.compile(
    r"(^|[:._-])(date|issued|pubdate|last.?modified|date.?(published|modified|updated)|"
    r"(publi(sh|shed|cation)|modified|updated?)[._-]?(time|date|at)?)$",
    re.IGNORECASE,
)
_STRUCTURED = re.compile(r'"date(?:Published|Modified)"\s*:\s*"([^"]{4,40})"')
_ELSEWHERE = re.compile(
    r"side|related|footer|comment|widget|recommend|archive|popular|teaser|promo|more", re.I
)
_UPDATE = re.compile(
    r"(?:updated|modified|revised|reviewed|edited)\D{0,12}?(\d{4}-\d\d-\d\d|(?:\d\d? )?[a-z]{3,9}\.? "
    r"(?:\d\d?,? )?\d{4})",
    re.IGNORECASE,
)
_BYLINE_CHARS = 120
_MOST_DATES = 20


def page_date(tree: HtmlElement) -> str:
    """Return the latest date that the page declares, or "" if it declares none.

    If it declares one, a later update counts too, wherever the page mentions it.
    """
    if not (declared := _latest(_declared(tree))):
        return ""
    times = (t for t in tree.iter("time") if re.search("updat|modif", _around(t), re.IGNORECASE))
    updates = [
        *_UPDATE.findall(" ".join(tree.text_content().split())),
        *(t.get("datetime", "") for t in times),
    ]
    return max(declared, _latest(iter(updates)))


def _declared(tree: HtmlElement) -> Iterator[str]:
    """Yield the dates in the page's meta tags, structured data and bylines, as they are written."""
    for meta in tree.iter("meta"):
        if any(
            _DATE_FIELD.search(meta.get(name, "")) for name in ("property", "name", "itemprop")
        ) and _is_own(meta):
            yield meta.get("content", "")
    for script in tree.iter("script"):
        if "ld+json" in script.get("type", "") and "ItemList" not in (text := script.text or ""):
            yield from _STRUCTURED.findall(text)
    for time in tree.iter("time"):
        parent = time.getparent()
        in_a_byline = parent is not None and (
            parent.tag in ("article", "header", "main") or len(parent.text_content().strip()) < _BYLINE_CHARS
        )
        if in_a_byline and _is_own(time):
            yield time.get("datetime") or time.text_content()


def _is_own(element: HtmlElement) -> bool:
    """Return True unless the element is in a sidebar, a list or the like, which may be about other pages."""
    return not any(
        outer.tag in ("aside", "footer", "nav", "li", "blockquote", "figure", "table")
        or (
            outer.tag not in ("body", "html")
            and _ELSEWHERE.search(f"{outer.get('class', '')} {outer.get('id', '')}")
        )
        for outer in element.iterancestors()
    )


def _around(time: HtmlElement) -> str:
    """Return a <time> element's attributes, and the start of the text around it."""
    parent = time.getparent()
    return (
        f"{' '.join(time.attrib.values())} {'' if parent is None else parent.text_content()[:_BYLINE_CHARS]}"
    )


def _latest(spellings: Iterator[str]) -> str:
    dates = read_dates([text.strip() for text in spellings][:_MOST_DATES]).read.values()
    return max((each for each in dates if "1995" <= each <= f"{date.today().year + 1}"), default="")
