"""The links in a page's main text. They are kept beside the text, so that quotes are checked on its words."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import quote, urljoin

from rankfilter.domain import addresses
from rankfilter.domain.records import Link
from rankfilter.support.text import one_line

_NEARBY_CHARS = 20
_MAX_ANCHORS, _MAX_URL_CHARS = 2_000, 500


class Anchor(NamedTuple):
    """This holds a link's words and those around them, which tell it from the same words elsewhere."""

    words: str
    in_context: str
    url: str


def anchors_in(tree: Any, base_url: str) -> list[Anchor]:
    """Return the links to other pages that stand within a sentence."""
    anchors = []
    for element in tree.xpath("//a[@href and not(starts-with(@href, '#'))]")[:_MAX_ANCHORS]:
        previous, words = element.getprevious(), element.text_content()
        before = (element.getparent().text if previous is None else previous.tail) or ""
        in_context = one_line(before[-_NEARBY_CHARS:] + words + (element.tail or "")[:_NEARBY_CHARS])
        with suppress(ValueError):
            url = addresses.link(urljoin(base_url, element.get("href").strip()))
            if url and len(url) <= _MAX_URL_CHARS and one_line(words) not in ("", in_context):
                anchors.append(Anchor(one_line(words), in_context, url))
    return anchors


def placed(anchors: Iterable[Anchor], text: str) -> tuple[Link, ...]:
    """Return the links that are in the text, in its order, and with none inside another."""
    found = []
    for anchor in anchors:
        if (at := text.find(anchor.in_context)) >= 0:
            start = at + anchor.in_context.find(anchor.words)
            found.append(Link(start, start + len(anchor.words), anchor.url))
    links: list[Link] = []
    for link in sorted(found):
        if not links or link.start >= links[-1].end:
            links.append(link)
    return tuple(links)


def as_markdown(text: str, link: Link) -> str:
    words = text[link.start : link.end].replace("[", "").replace("]", "")
    return f"[{words}]({quote(link.url, safe='%/:?#@!$&*+,;=~')})"


def with_links(text: str, links: Sequence[Link], start: int, end: int) -> str:
    """Return a passage of the text, with its links written as in Markdown."""
    parts, reached = [], start
    for link in links:
        if start <= link.start and link.end <= end:
            parts += [text[reached : link.start], as_markdown(text, link)]
            reached = link.end
    return "".join([*parts, text[reached:end]])
