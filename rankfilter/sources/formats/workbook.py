"""XLSX: every sheet that holds records."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from datetime import date
from itertools import islice

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from rankfilter.errors import RankfilterError
from rankfilter.sources.formats import grid
from rankfilter.sources.rows import MAX_RECORDS, Row, Table, too_many, within_limit
from rankfilter.support.decoding import MAX_BYTES

_MAX_CELLS = 50_000_000  # empty ones too: the reader holds a sheet as a full rectangle
_FILLED_CELL = re.compile(rb'\sr="([A-Z]{1,3})(\d{1,7})"[^>]*(?<!/)>(?!</)')


def read(data: bytes, name: str) -> Table:
    try:
        _check_size(data, name)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            sheets = [sheet for title in book.sheet_names if (sheet := book.get_sheet_by_name(title)).height]
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError) as error:
        raise RankfilterError(f"{name} is a damaged workbook; open it and save it again as .xlsx.") from error
    headers = [grid.find_header(islice(_cells(sheet), grid.HEADER_WITHIN_ROWS)) for sheet in sheets]
    used = [index for index, ((fields, _), _) in enumerate(headers) if fields] or [0][: len(sheets)]
    rows = (row for index in used for row in _rows(sheets[index], headers[index][1], named=len(used) > 1))
    warnings = (
        f"{name}: the sheet {sheet.name} has no column such as title or url, and was not read."
        for index, sheet in enumerate(sheets)
        if index not in used
    )
    return Table(name, within_limit(rows, name), "row", tuple(warnings))


def _check_size(data: bytes, name: str) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_BYTES:
            raise RankfilterError(f"{name} unpacks to more than the limit of 200 MB; split it.")
        for part in archive.namelist():
            if "worksheets/" in part and part.endswith(".xml"):
                _check_sheet(archive.read(part), name)


def _check_sheet(xml: bytes, name: str) -> None:
    rows, columns = set(), set()
    for found in _FILLED_CELL.finditer(xml):
        columns.add(found[1])
        rows.add(found[2])
        if len(rows) > MAX_RECORDS + grid.HEADER_WITHIN_ROWS:
            raise too_many(name)
    if rows:
        letters, last_row = max(columns, key=lambda letters: (len(letters), letters)), max(map(int, rows))
        if (
            last_row * sum((letter - 64) * 26**power for power, letter in enumerate(letters[::-1]))
            > _MAX_CELLS
        ):
            raise RankfilterError(
                f"{name} has a sheet that reaches to column {letters.decode()} and row {last_row:,}, "
                "past the limit of 50 million cells; delete the stray cells."
            )


def _rows(sheet: CalamineSheet, header_number: int, *, named: bool) -> Iterator[Row]:
    names: list[str] = []
    for number, cells in enumerate(_cells(sheet), start=1):
        if number == header_number:
            names = grid.column_names(cells)
        elif number > header_number:
            yield Row(number, grid.values(names, cells), sheet.name if named else "")


def _cells(sheet: CalamineSheet) -> Iterator[list[str]]:
    return ([_text(value) for value in row] for row in sheet.iter_rows())


def _text(value: object) -> str:
    """A workbook holds every number as a float: 1984 must not become 1984.0."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value.isoformat() if isinstance(value, date) else str(value)
