"""Reading a plain list of URLs or DOIs, one on each line."""

import re

from rankfilter.domain import addresses
from rankfilter.sources.columns import TEXT_FIELDS, find_columns
from rankfilter.sources.rows import Row, Table, places, within_limit

_DECORATION = re.compile(r"^([-*•]|\d+[.)])\s+")


def looks_like_one(text: str) -> bool:
    """Return True if at least half of the first lines are URLs or DOIs, and none is a header above them."""
    lines = [line for line in map(_bare, text.splitlines()[:50]) if line]
    if not lines or not find_columns(re.split("[,;\t|]", lines[0])).keys().isdisjoint(TEXT_FIELDS):
        return False  # a table's header
    return sum(bool(_record(line)) for line in lines) >= len(lines) / 2


def read(text: str, name: str) -> Table:
    lines = ((number, _bare(line)) for number, line in enumerate(text.splitlines(), start=1))
    rows = within_limit((Row(number, _record(line) or {"other": line}) for number, line in lines), name)
    others = [row for row in rows if "other" in row.values]
    warnings = []
    if others:
        warnings.append(
            f"{name}: {places('line', others)} held no web address or DOI, and could not be used."
        )
    return Table(name, [row for row in rows if "other" not in row.values], "line", tuple(warnings))


def _bare(line: str) -> str:
    """Return a line without its bullet, number, quotation marks or angle brackets, or "" for a comment."""
    line = line.strip()
    return "" if line.startswith("#") else _DECORATION.sub("", line).strip('<>"')


def _record(line: str) -> dict[str, str]:
    if len(line.split()) == 1:
        if addresses.domain(line) and not addresses.doi(line.partition("://")[0]):
            return {"url": line}
        if addresses.doi(line):
            return {"doi": line}
    return {}
