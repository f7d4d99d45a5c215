"""Reading cells under a header, as CSV files and workbooks both have them."""

from collections.abc import Iterable, Iterator, Sequence

from rankfilter.sources.columns import QUESTION_NAMES, TEXT_FIELDS, find_columns, plain
from rankfilter.support.spreadsheet import unguard

HEADER_WITHIN_ROWS = 30
_LONGEST_NAME = 80


def find_header(rows: Iterable[Sequence[str]]) -> tuple[tuple[int, ...], int]:
    """Return how sure the header is, as a tuple to compare, and the number of its row.

    The header is the first row that names fields, so a title above it is passed over. If no row names a text
    field, the tuple starts with 0, and the header is the first of the fullest rows. A row that heads a file
    of questions wins over that, if it is fuller than the rows above it.
    """
    best: tuple[tuple[int, ...], int] = ((0, 0, 0), 1)
    for number, cells in enumerate(rows, start=1):
        named = _fields_named(cells)
        filled = sum(bool(cell.strip()) for cell in cells)
        asks = filled > best[0][2] and any(plain(cell[:_LONGEST_NAME]) in QUESTION_NAMES for cell in cells)
        sureness = (named, 0, 0) if named else (0, asks, filled)
        if sureness > best[0]:
            best = (sureness, best[1] if best[0][0] > 1 else number)
    return best


def under_headers(
    rows: Iterable[Sequence[str]], header_number: int
) -> Iterator[tuple[int, list[str], Sequence[str]]]:
    """Yield the number, the column names and the cells of each row below the header.

    The names can change on the way, since exports that were pasted together each bring their own header.
    """
    header: list[str] = []
    for number, cells in enumerate(rows, start=1):
        if number == header_number or (number > header_number and _is_header(cells, header)):
            header = _column_names(cells)
        elif number > header_number:
            yield number, header, cells


def values(names: Sequence[str], cells: Sequence[str]) -> dict[str, str]:
    """Return a row's cells by column name."""
    found: dict[str, str] = {}
    for name, cell in zip(names, cells, strict=False):
        found[name] = found.get(name) or unguard(cell)  # a name may head two columns
    return found


def _column_names(header: Sequence[str]) -> list[str]:
    return [name.strip() or f"Column {place}" for place, name in enumerate(header, start=1)]


def _fields_named(cells: Sequence[str]) -> int:
    """Return how many cells name a field, or 0 if none names a text field."""
    fields = find_columns(cell for cell in cells if len(cell) < 50)
    columns = {names[0] for names in fields.values()}
    return len(columns) if any(field in fields for field in TEXT_FIELDS) else 0


def _is_header(cells: Sequence[str], header: list[str]) -> bool:
    """Return True if a row repeats the header, or names enough fields to be a new one."""
    # Nearly every record has a long cell or a number, which spares it the closer look.
    if any(len(cell) > _LONGEST_NAME or cell[:1].isdigit() or "://" in cell for cell in cells):
        return False
    return _column_names(cells) == header or _fields_named(cells) > max(1, min(len(cells) // 2, 3))
