"""What RIS, MEDLINE and Web of Science's text share: records of tagged lines."""

import re
from collections.abc import Mapping, Sequence
from itertools import islice

from rankfilter.domain import addresses
from rankfilter.sources.rows import MAX_RECORDS, too_many

Entry = Mapping[str, Sequence[str]]  # each tag's lines

_WHOLE = ("title", "abstract", "authors")


def lines_of(text: str, name: str, record_start: str) -> list[str]:
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    if any(islice(re.finditer(record_start, text, re.MULTILINE), MAX_RECORDS, None)):
        raise too_many(name)
    return text.split("\n")


def fields(entry: Entry, tags: Mapping[str, str]) -> dict[str, object]:
    """Of a field's tags, the first that the record has wins. Other tags stay, for the user to choose."""
    found: dict[str, object] = {}
    for field, names in tags.items():
        present = [entry[tag] for tag in names.split() if any(entry.get(tag, ()))]
        values = [line for lines in present for line in lines if line]
        if field in _WHOLE:
            found[field] = present[0] if present else ""
        elif field == "doi":  # its later tags may hold anything
            found[field] = next((line for line in values if addresses.doi(line)), "") or " ".join(
                entry.get(names.split()[0], ())
            )
        elif field == "url":
            found[field] = next((line for line in values if addresses.link(line)), "".join(values[:1]))
        else:
            found[field] = "".join(values[:1])
    read = " ".join(tags.values()).split()
    return found | {f"tag {tag}": " ".join(lines) for tag, lines in entry.items() if tag and tag not in read}


def cut_short(name: str, number: int) -> str:
    return f"{name}: record {number} has no end (ER), so the file may have been cut short."
