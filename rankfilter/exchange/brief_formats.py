"""Writing a brief as a file. In each format, text from the web stays text and never becomes markup."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from rankfilter.domain.records import DETAIL_FIELDS
from rankfilter.exchange.brief import Brief
from rankfilter.exchange.references import bibtex_entry, ris_record
from rankfilter.exchange.templates import render
from rankfilter.exchange.word import as_docx

_RIS_COLUMNS = (
    *("title", "snippet", "url", "doi", "date", "authors", "journal", "volume", "pages"),
    *DETAIL_FIELDS,
)
# Markup anywhere, what starts a block, and what some readers turn into a link or an emoji.
_MARKDOWN = re.compile(r"[\\`*_{}\[\]<>#|~$&^@]|^[-+=:]|(?<=\d)[.)](?= |$)(?<!.{12})|:(?=\S)|(?<=www)\.")


@dataclass(frozen=True)
class Format:
    """A kind of file that a brief can be written as."""

    label: str
    ending: str
    write: Callable[[Brief], bytes]


def _text(text: str) -> str:
    """Return the text with everything escaped that Markdown would read as markup."""
    return _MARKDOWN.sub(r"\\\g<0>", text)


def _as_markdown(brief: Brief) -> bytes:
    blocks = [f"# {_text(brief.question)}", *map(_text, brief.lead)]
    if brief.news:
        listed = "\n".join(
            f"- \\[{entry.number}\\] {_text(entry.flagged_title)}" for entry in brief.new_entries
        )
        blocks += ["## What is new", _text(brief.news), listed]
    if brief.headings:
        head, *rows = (f"| {' | '.join(map(_text, row))} |" for row in brief.table)
        rule = "|---" * (len(brief.headings) + 1) + "|"
        blocks += ["## Evidence table", *map(_text, brief.legend), "\n".join([head, rule, *rows])]
    blocks.append("## Sources")
    for entry in brief.entries:
        rest = [
            " · ".join(filter(None, (_text(entry.facts), *(f"*{_text(mark)}*" for mark in entry.marks)))),
            *(f"> {_text(passage)}" for passage in entry.passages),
            *map(_text, entry.evidence),
        ]
        if entry.note:
            rest.append(f"**Reviewer's note:** {_text(entry.note)}")
        if entry.link:
            rest.append(f"<{entry.link}>")
        marker = f"{entry.number}. "
        blocks += [f"{marker}**{_text(entry.title)}**", *(" " * len(marker) + line for line in rest)]
    blocks += ["## Method", *map(_text, brief.method)]
    return ("\n\n".join(filter(None, blocks)) + "\n").encode()


def as_short_markdown(brief: Brief, most_chars: int) -> str:
    """Return a brief as Markdown, with as many of its best sources as fit, and at least one.

    The text says so if any were left out.
    """
    count = len(brief.entries)
    text = _as_markdown(brief).decode()
    while len(text) > most_chars and count > 1:
        count = max(min(count - 1, count * most_chars // len(text)), 1)
        note = (
            f"Only the first {count:,} are listed here, to keep it short; `rankfilter brief --whole` "
            "has them all."
        )
        text = _as_markdown(replace(brief, entries=brief.entries[:count], lead=[*brief.lead, note])).decode()
    return text


def _as_ris(brief: Brief) -> bytes:
    records = (
        ris_record({name: getattr(entry.cited, name) for name in _RIS_COLUMNS} | {"note": entry.note})
        for entry in brief.entries
    )
    return "".join(records).encode()


def _as_bibtex(brief: Brief) -> bytes:
    return "\n".join(bibtex_entry(entry.cited, entry.note, entry.number) for entry in brief.entries).encode()


FORMATS = {
    "docx": Format("Word", "docx", as_docx),
    "html": Format("Web page, to print", "html", lambda brief: render("brief.html", brief=brief).encode()),
    "md": Format("Markdown", "md", _as_markdown),
    "ris": Format("RIS", "ris", _as_ris),
    "bibtex": Format("BibTeX", "bib", _as_bibtex),
}
