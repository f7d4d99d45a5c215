"""Showing text that users or the web wrote.

Streamlit's text elements read Markdown, and fetch its images without a click. Such text therefore goes
through here, where it is escaped unless it is already `Html`.
"""

import html
import math
from pathlib import Path
from typing import Any, Literal

import streamlit as st

from rankfilter.domain import addresses

ASSETS = Path(__file__).parent


class Html(str):
    """A string of markup that `tag` made, and that is therefore not escaped again."""


def asset(name: str) -> str:
    """Return the text of a file, given its path within the `ui` folder."""
    return (ASSETS.parent / name).read_text(encoding="utf-8")


def tag(name: str, *children: object, css: str = "", **attributes: object) -> Html:
    """Return an HTML element with the class `css`. Attributes and all but `Html` children are escaped."""
    if css:
        attributes["class"] = css
    opening = "".join(f' {key}="{html.escape(str(value))}"' for key, value in attributes.items())
    inner = "".join(child if isinstance(child, Html) else html.escape(str(child)) for child in children)
    return Html(f"<{name}{opening}>{inner}</{name}>")


def link(text: str, url: str) -> Html:
    """Return a link that opens in a new tab, or only the text if the URL is not safe to click."""
    if address := addresses.link(url):
        return tag("a", text, href=address, target="_blank", rel="noopener noreferrer")
    return tag("span", text)


def marked(text: str, spans: list[tuple[int, int]]) -> list[str]:
    """Return the text in pieces, with the spans highlighted, for use as the children of a `tag`."""
    parts = []
    reached = 0
    for start, end in sorted(spans):
        if end > reached:
            parts += [text[reached : max(start, reached)], tag("mark", text[max(start, reached) : end])]
            reached = end
    return [*parts, text[reached:]]


def grid(headings: list[str], rows: list[list[object]], css: str = "") -> Html:
    """Return an HTML table with these headings and rows."""
    head = tag("tr", *(tag("th", heading) for heading in headings))
    body = (tag("tr", *(tag("td", cell) for cell in row)) for row in rows)
    return tag("table", tag("thead", head), tag("tbody", *body), css=f"rf-grid {css}")


def score(value: float | None, digits: int = 2) -> str:
    """Return a score as text, or a dash if there is none."""
    return "–" if value is None or math.isnan(value) else f"{value:z.{digits}f}"


def show(*parts: Html) -> None:
    st.html(tag("div", *parts, css="rf"))


def small(text: str) -> None:
    """Show a paragraph in small print."""
    show(tag("p", text, css="rf-small"))


def progress(activity: str, fraction: float | None, *, plain: bool = False) -> None:
    """Show a progress bar and its activity. `plain` leaves out the ellipsis and the percentage."""
    done: dict[str, Any] = {} if fraction is None else {"value": fraction}
    if plain:
        words = activity
    elif fraction is None:
        words = f"{activity}…"
    else:
        words = f"{activity}… {fraction:.0%}"
    show(tag("div", tag("progress", **done), tag("span", words), css="rf-progress"))


def notice(kind: Literal["error", "warning", "info"], text: str) -> None:
    role = "alert" if kind == "error" else "status"
    show(tag("div", text, css=f"rf-notice {kind}", role=role))
