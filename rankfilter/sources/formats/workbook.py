"""Reading every sheet of an XLSX workbook that holds records."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from datetime import date
from itertools import islice

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from rankfilter.errors import RankfilterError
from rankfilter.sources.columns import TEXT_FIELDS, find_columns
from rankfilter.sources.formats import grid
from rankfilter.sources.rows import MAX_RECORDS, Row, Table, too_many, within_limit
from rankfilter.support.decoding import MAX_BYTES
from rankfilter.support.spreadsheet import LINK_FORMULA

_UNREADABLE = (LookupError, ValueError, TypeError, SyntaxError, OSError)  # what openpyxl raises
_MAX_CELLS = 50_000_000  # empty ones too: the reader holds a sheet as a full rectangle
_FILLED_CELL = re.compile(rb'\sr="([A-Z]{1,3})(\d{1,7})"[^>]*(?<!/)>(?!</)')
_LINK_CELL = re.compile(
    rb'hyperlink [^>]*?\bref="([A-Z]{1,3}\d{1,7})|\sr="([A-Z]{1,3}\d{1,7})"[^>]*><[\w:]+[^>]*>=?HYPERLINK\('
)

Links = dict[int, dict[int, str]]  # by row from 1, and column from 0


def read(data: bytes, name: str) -> Table:
    """Return the rows of the sheets whose header names a text field, or else those of the first sheet."""
    try:
        links = _links(data, _checked_link_cells(data, name))
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            sheets = [sheet for title in book.sheet_names if (sheet := book.get_sheet_by_name(title)).height]
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        NotImplementedError,
        *_UNREADABLE,
    ) as error:
        raise RankfilterError(f"{name} is a damaged workbook; open it and save it again as .xlsx.") from error
    headers = [grid.find_header(islice(_cells(sheet), grid.HEADER_WITHIN_ROWS)) for sheet in sheets]
    used = [index for index, (sureness, _) in enumerate(headers) if sureness[0]]
    if sheets and not used:
        used = [0]
    rows = (
        row
        for index in used
        for row in _rows(sheets[index], headers[index][1], links.get(sheets[index].name, {}), len(used) > 1)
    )
    warnings = (
        f"{name}: the sheet {sheet.name} has no column such as title or url, and was not read."
        for index, sheet in enumerate(sheets)
        if index not in used
    )
    return Table(name, within_limit(rows, name), "row", tuple(warnings))


def _checked_link_cells(data: bytes, name: str) -> set[str]:
    """Refuse a workbook that is too large, and return the names of the cells that are a link in any sheet."""
    linked: set[str] = set()
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_BYTES:
            raise RankfilterError(f"{name} unpacks to more than the limit of 200 MB; split it.")
        for part in archive.namelist():
            if "worksheets/" in part and part.endswith(".xml"):
                _check_sheet(xml := archive.read(part), name)
                if b"hyperlink " in xml or b"HYPERLINK(" in xml:
                    linked.update(b"".join(found).decode() for found in _LINK_CELL.findall(xml))
    return linked


def _links(data: bytes, cells: set[str]) -> dict[str, Links]:
    """Return each sheet's links. Calamine, which is much quicker, gives only what a cell shows."""
    if not cells:
        return {}
    import openpyxl

    found: dict[str, Links] = {}
    for sheet in openpyxl.load_workbook(io.BytesIO(data), keep_links=False).worksheets:
        links = found[sheet.title] = {}
        for cell in (sheet[name] for name in sorted(cells)):
            formula = cell.data_type == "f" and LINK_FORMULA.fullmatch(str(cell.value))
            if target := formula[1] if formula else cell.hyperlink and cell.hyperlink.target:
                links.setdefault(cell.row, {})[cell.column - 1] = target
    return found


def _check_sheet(xml: bytes, name: str) -> None:
    """Raise an error if a sheet has too many rows, or if its filled cells span too large a rectangle."""
    rows, columns = set(), set()
    for found in _FILLED_CELL.finditer(xml):
        columns.add(found[1])
        rows.add(found[2])
        if len(rows) > MAX_RECORDS + grid.HEADER_WITHIN_ROWS:
            raise too_many(name)
    if rows:
        letters = max(columns, key=lambda letters: (len(letters), letters))
        last_column = sum((letter - 64) * 26**power for power, letter in enumerate(letters[::-1]))  # A is 1
        last_row = max(map(int, rows))
        if last_row * last_column > _MAX_CELLS:
            raise RankfilterError(
                f"{name} has a sheet that reaches to column {letters.decode()} and row {last_row:,}, "
                "past the limit of 50 million cells; delete the stray cells."
            )


def _rows(sheet: CalamineSheet, header_number: int, links: Links, named: bool) -> Iterator[Row]:
    """Yield a sheet's rows with their links. With `named`, each row says which sheet it is from."""
    first_column = sheet.start[1] if sheet.start else 0
    for number, names, cells in grid.under_headers(_cells(sheet), header_number):
        values = grid.values(names, cells)
        for column, target in links.get(number, {}).items():
            for name in names[column - first_column :][:1]:
                fields = find_columns([name])
                if "url" in fields:
                    values[name] = target
                else:  # an author's link is not the hit's, but the user may still choose it
                    is_the_hits = not fields or not fields.keys().isdisjoint((*TEXT_FIELDS, "perhaps url"))
                    values.setdefault("hyperlink" if is_the_hits else f"{name} link", target)
        yield Row(number, values, sheet.name if named else "")


def _cells(sheet: CalamineSheet) -> Iterator[list[str]]:
    return ([_text(value) for value in row] for row in sheet.iter_rows())


def _text(value: object) -> str:
    """Return a cell's value as text. A workbook holds every number as a float, but 1984 must stay 1984."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value.isoformat() if isinstance(value, date) else str(value)
