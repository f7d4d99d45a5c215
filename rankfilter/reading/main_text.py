"""A page's main text, with the address and the date that it gives for itself."""

import io
import logging
import re
import time
from contextlib import suppress
from dataclasses import replace
from email.message import Message
from typing import Any
from urllib.parse import urljoin

import pypdf
import trafilatura

from rankfilter.domain import addresses
from rankfilter.domain.records import Reading
from rankfilter.errors import RankfilterError
from rankfilter.reading import pdf_text
from rankfilter.reading.fetch import Download, PageError
from rankfilter.reading.links import Anchor, anchors_in, placed
from rankfilter.reading.page_date import page_date
from rankfilter.support.decoding import decode
from rankfilter.support.markup import raised
from rankfilter.support.text import one_line, shorten, tidy

MAX_CHARS = 300_000
_MAX_HTML_BYTES = 800_000
_NOT_TEXT = re.compile(
    rb"(?is)<(script(?![^>]{0,200}ld\+json)|style|svg)\b.*?(?:</\1>|\Z)|data:[\w/+.-]{1,50};base64,[\w+/=]*"
)
_NOT_PART_OF_THE_TEXT = (
    "//s | //del | //strike | //span[contains(@style, 'line-through')] | //sup[.//a[@href]]"
    " | //sup[contains(@class, 'ref') or contains(@class, 'note')] | //a[contains(@href, "
    "'#')][not(text())]/sup"
)
_PDF_SECONDS = 30
_MIN_CHARS = 80
_STUB = re.compile(
    rb"""http-equiv=["']?refresh["']?[^>]*url=|isAccessibleForFree"\s*:\s*"?false""", re.IGNORECASE
)

logging.getLogger("pypdf").setLevel(logging.ERROR)  # it remarks on every flaw that it mends


_SHORT_CHARS = 700
_LONG_CHARS = 4_000
_WALL_PHRASE = re.compile(
    "|".join(
        (
            r"(enable|requires?|turn on|disabled?) (\w+ )?(javascript|js\b|cookies)|javascript is "
            "(disabled|required|off)",
            r"(are (you )?|you('re| are) (not )?)(a )?(robot|human|bot)\b|captcha|unusual traffic|ray id",
            r"check(ing)? (if |that |of )?(your|the) (browser|site connection|connection)|verif\w+ "
            "(your|that you|you)",
            r"security (check|service|verification)|just a moment|ddos protection|automated "
            "(access|requests)",
            r"access (is |has been |was )?(denied|blocked|restricted)|(you have|has) been blocked|too many "
            "requests",
            r"(not |un)available in your (country|region|location)|ad.?blocker|(page|article) (was )?not "
            "found",
            r"(subscribe|sign (in|up)|log ?in|register|account|subscription)\b.{0,40}\b(to "
            "(continue|read|keep|view|access|unlock|see)|full (access|article|story))",
            r"to (continue|keep) reading|(for|to) (\w+ )?(subscribers|members)\b|(subscribers|members) "
            "only|already a (subscriber|member)",
            r"free articles?|paywall|(purchase|buy|rent) (this|the) article|institutional (access|login)",
            r"(we|partners|site|website) (\w+ ){0,3}uses? cookies|(accept|reject|allow) "
            "(all|cookies)|cookie (settings|policy|preferences|consent)",
            r"your (consent|privacy)|before you continue|(legitimate interest|personali[sz]ed "
            "(ads|advertising|content))",
            r"(being|be) (redirected|forwarded|sent on)|redirecting|not redirected|(page|document) has moved",
        )
    ),
    re.IGNORECASE,
)


def main_text(page: Download) -> Reading:
    """Return the main text of a web page, a PDF or a text file. Raise PageError if there is none to read."""
    header = Message()
    header["content-type"] = page.headers.get("content-type", "text/html")
    anchors: list[Anchor] = []
    if b"%PDF-" in page.body[:1024]:
        found = _pdf(page)
    elif "html" in header.get_content_type():
        found, anchors = _html(page, header.get_content_charset())
    elif header.get_content_maintype() == "text":
        try:
            found = Reading(text=decode(page.body, "it"), url=page.url)
        except RankfilterError:
            found = Reading(url=page.url)
    else:
        raise PageError("it is neither a web page nor a PDF")
    text = tidy(found.text[:MAX_CHARS])
    if len(text) < _MIN_CHARS:
        raise PageError("it has no text to read, perhaps since it needs a browser or is a scan")
    if is_a_wall(text, stub=bool(_STUB.search(page.body[:_MAX_HTML_BYTES]))):
        raise PageError("it turned us away, asking for a browser, consent, a sign-in or payment")
    return replace(found, text=text, links=placed(anchors, text))


def _opening(html: bytes) -> bytes:
    """Return the HTML, cut down if it is large.

    Parsing takes seconds and 100 MB for each megabyte, and only the start of the text is used.
    """
    if len(html) > _MAX_HTML_BYTES:
        html = _NOT_TEXT.sub(b"", html)
    if len(html) <= _MAX_HTML_BYTES:
        return html
    return html[: max(html.rfind(mark, 0, _MAX_HTML_BYTES) for mark in (b"<", b" "))][:_MAX_HTML_BYTES]


def _html(page: Download, charset: str | None) -> tuple[Reading, list[Anchor]]:
    body = _opening(page.body)
    html: bytes | str = body
    if charset and charset != "iso-8859-1":  # servers name that one by default, whatever the page uses
        with suppress(LookupError, UnicodeError):
            html = body.decode(charset)
    if (tree := trafilatura.load_html(html)) is None:
        return Reading(url=page.url), []
    date = page_date(tree)
    canonical = ""
    named = tree.xpath("//link[@rel='canonical']/@href") or tree.xpath("//meta[@property='og:url']/@content")
    with suppress(ValueError):
        canonical = addresses.link(urljoin(page.url, str(named[0]).strip() if named else "")) or ""
    _say_what_it_shows(tree)
    title = shorten(one_line(tree.findtext(".//title") or ""), 300)
    anchors = anchors_in(tree, page.url)
    text = trafilatura.extract(tree, url=page.url, include_comments=False) or ""
    return Reading(text=text, url=canonical or page.url, date=date, title=title), anchors


def _say_what_it_shows(tree: Any) -> None:
    """Write out exponents, and remove footnotes' marks and struck-out text, before their tags are lost."""
    for element in tree.xpath(_NOT_PART_OF_THE_TEXT):
        element.drop_tree()
    for element in tree.xpath("//sup"):
        text = raised(element.text_content())
        element.clear(keep_tail=True)
        element.text = text
        element.drop_tag()


def _pdf(page: Download) -> Reading:
    deadline = time.monotonic() + _PDF_SECONDS
    text = ""
    date = ""
    try:
        reader = pypdf.PdfReader(io.BytesIO(page.body))
        for sheet in reader.pages:
            text += pdf_text.page_text(sheet).rstrip() + "\n"
            if len(text) > MAX_CHARS or time.monotonic() > deadline:
                break
        with suppress(ValueError):
            if about := reader.metadata:
                # The later date counts, since a file made from a template keeps that one's date of creation.
                days = filter(None, (about.creation_date, about.modification_date))
                date = max((day.date().isoformat() for day in days), default="")
    except Exception:  # a damaged file can make pypdf raise nearly anything
        raise PageError("its PDF is damaged or needs a password") from None
    return Reading(text=pdf_text.as_prose(text), url=page.url, date=date)


def is_a_wall(text: str, *, stub: bool = False) -> bool:
    """Return True if the text only turns the reader away, as a paywall or a consent notice does.

    `stub` is True if the page's markup says that it sends the reader on, or that the rest must be paid for.
    """
    if len(text) < _SHORT_CHARS:
        return stub or bool(_WALL_PHRASE.search(text))
    if len(text) > _LONG_CHARS:
        return False
    sentences = re.split(r"(?<=[.!?])\s+|\n", text)
    found = [bool(_WALL_PHRASE.search(sentence)) for sentence in sentences]
    return stub or 3 * sum(found) >= len(sentences)
