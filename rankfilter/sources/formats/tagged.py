"""What RIS, MEDLINE and Web of Science's text share: records of tagged lines.

These are parsed here since the libraries for them silently drop a record that is not in the strict form.
"""

import re
from collections.abc import Mapping
from itertools import islice

from rankfilter.domain import addresses
from rankfilter.sources.rows import MAX_RECORDS, too_many

_REPEATED = ("title", "abstract", "authors", "editors")


class Record:
    """A record's values, each under its tag, in the file's order."""

    def __init__(self) -> None:
        self.lines: list[tuple[str, str]] = []
        self.ended = False

    def add(self, tag: str, value: str | None) -> None:
        self.lines.append((tag, (value or "").strip()))

    def continue_last(self, line: str) -> None:
        """Add a line that was wrapped to the value before it."""
        tag, value = self.lines[-1]
        self.lines[-1] = (tag, f"{value} {line.strip()}".strip())

    def values(self, *tags: str) -> list[str]:
        return [value for tag, value in self.lines if value and tag in tags]

    def fields(self, tags: Mapping[str, str]) -> dict[str, object]:
        """Return each field from the first of its tags that is here, and other tags as they are."""
        by_tag: dict[str, list[str]] = {}
        for tag, value in self.lines:
            if value:
                by_tag.setdefault(tag, []).append(value)
        found: dict[str, object] = {}
        for field, names in tags.items():
            present = [by_tag[tag] for tag in names.split() if tag in by_tag]
            values = [value for some in present for value in some]
            if field in _REPEATED:
                found[field] = present[0] if present else ""
            elif field == "doi":  # its later tags may hold anything
                first = " ".join(by_tag.get(names.split()[0], ()))
                found[field] = next((value for value in values if addresses.doi(value)), first)
            elif field == "url":
                found[field] = next((value for value in values if addresses.link(value)), "".join(values[:1]))
            else:
                found[field] = "".join(values[:1])
        read = " ".join(tags.values()).split()
        return found | {f"tag {tag}": " ".join(values) for tag, values in by_tag.items() if tag not in read}


def lines_of(text: str, name: str, record_start: str) -> list[str]:
    """Return a text's lines. Raise an error if the pattern `record_start` finds too many records in it."""
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    if any(islice(re.finditer(record_start, text, re.MULTILINE), MAX_RECORDS, None)):
        raise too_many(name)
    return text.split("\n")


def cut_short(name: str, records: list[Record]) -> list[str]:
    """Return a warning if the last record has no end."""
    if not records or records[-1].ended:
        return []
    return [f"{name}: record {len(records)} has no end (ER), so the file may have been cut short."]
