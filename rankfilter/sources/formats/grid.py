"""Cells under a header, as CSV files and workbooks both have them."""

from collections.abc import Iterable, Sequence

from rankfilter.sources.columns import TEXT_FIELDS, find_columns
from rankfilter.support.spreadsheet import unguard

HEADER_WITHIN_ROWS = 30


def find_header(rows: Iterable[Sequence[str]]) -> tuple[tuple[int, int], int]:
    """How sure it is, and the number of the row that names most fields, which passes over a title above it.

    Where none names a text field, the sureness starts with 0, and it is the first of the fullest rows.
    """
    best = ((0, 0), 1)
    for number, cells in enumerate(rows, start=1):
        fields = find_columns(cell for cell in cells if len(cell) < 50)
        named = any(field in fields for field in TEXT_FIELDS)
        sureness = (len(fields), 0) if named else (0, sum(bool(cell.strip()) for cell in cells))
        if sureness > best[0]:
            best = (sureness, number)
    return best


def column_names(header: Sequence[str]) -> list[str]:
    return [name.strip() or f"Column {place}" for place, name in enumerate(header, start=1)]


def values(names: Sequence[str], cells: Sequence[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for name, cell in zip(names, cells, strict=False):
        found[name] = found.get(name) or unguard(cell)  # a name may head two columns
    return found
