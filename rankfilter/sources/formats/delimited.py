"""CSV and TSV, with any usual separator."""

import csv
import io
from collections.abc import Iterator
from itertools import islice
from typing import Any

from rankfilter.errors import RankfilterError
from rankfilter.sources.formats import grid
from rankfilter.sources.rows import Row, Table, within_limit
from rankfilter.support.decoding import MAX_BYTES

_SEPARATORS = ",;\t|"

csv.field_size_limit(MAX_BYTES)


def read(text: str, name: str) -> Table:
    headers = {
        separator: grid.find_header(islice(_cells(text[:200_000], separator), grid.HEADER_WITHIN_ROWS))
        for separator in _SEPARATORS
    }
    separator = max(headers, key=lambda separator: headers[separator][0])
    try:
        rows = within_limit(_rows(text, name, separator, headers[separator][1], csv.QUOTE_MINIMAL), name)
    except RankfilterError:
        # Most programs that write tabs quote nothing, so a title may simply start with a quotation mark.
        lines = [line for line in text.splitlines() if line.strip()][headers[separator][1] - 1 :]
        if separator != "\t" or len({line.count("\t") for line in lines}) > 1:
            raise
        rows = within_limit(_rows(text, name, separator, headers[separator][1], csv.QUOTE_NONE), name)
    return Table(name, rows, "row")


def _rows(text: str, name: str, separator: str, header_number: int, quoting: int) -> Iterator[Row]:
    names: list[str] = []
    number = 0
    try:
        for number, cells in enumerate(_cells(text, separator, strict=True, quoting=quoting), start=1):
            if number == header_number:
                names = grid.column_names(cells)
            elif number > header_number:
                if any(cell.strip() for cell in cells[len(names) :]):
                    raise RankfilterError(
                        f"Row {number} of {name} has {len(cells)} cells for {len(names)} columns; "
                        f"put quotes round any text that holds {separator!r}."
                    )
                yield Row(number, grid.values(names, cells))
    except csv.Error as error:
        raise RankfilterError(
            f"Row {number + 1} of {name} has a quotation mark that is not closed; close it, or export again."
        ) from error


def _cells(text: str, separator: str, **dialect: Any) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, **dialect)
