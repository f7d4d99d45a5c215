"""Reading CSV and TSV, with any usual separator."""

import csv
import io
from collections.abc import Iterator
from itertools import islice
from typing import Any

from rankfilter.errors import RankfilterError
from rankfilter.sources.formats import grid
from rankfilter.sources.rows import Row, Table, places, within_limit
from rankfilter.support.decoding import MAX_BYTES

_SEPARATORS = ",;\t|"

csv.field_size_limit(MAX_BYTES)


def read(text: str, name: str) -> Table:
    """Return the rows, under the separator that gives the likeliest header.

    If quotation marks break a tab-separated file that seems to quote nothing, they are read as text.
    """
    text = text.replace("\ufeff", "")  # files that were joined each bring one
    headers = {
        separator: grid.find_header(islice(_cells(text[:200_000], separator), grid.HEADER_WITHIN_ROWS))
        for separator in _SEPARATORS
    }
    separator = max(headers, key=lambda separator: headers[separator][0])
    header = headers[separator][1]
    swallowing: list[Row] = []
    try:
        rows = within_limit(_rows(text, name, separator, header, csv.QUOTE_MINIMAL, swallowing), name)
    except RankfilterError:
        if not _is_unquoted(text, separator, header):
            raise
    else:
        if not swallowing:
            return Table(name, rows, "row")
        if not _is_unquoted(text, separator, header):
            warning = (
                f"{name}: in {places('row', swallowing)}, a quotation mark runs over the line's end, and may "
                "have swallowed the records below; check the quotation marks there."
            )
            return Table(name, rows, "row", (warning,))
    return Table(name, within_limit(_rows(text, name, separator, header, csv.QUOTE_NONE, []), name), "row")


def _is_unquoted(text: str, separator: str, header: int) -> bool:
    """Return True if the separator is a tab and every line has equally many, so that nothing seems quoted.

    Most programs that write tabs quote nothing, so a title may simply start with a quotation mark.
    """
    lines = (line for line in islice(io.StringIO(text, newline=""), header - 1, None) if line.strip())
    return separator == "\t" and len({line.count("\t") for line in lines}) == 1


def _rows(
    text: str, name: str, separator: str, header: int, quoting: int, swallowing: list[Row]
) -> Iterator[Row]:
    """Yield the rows under the header.

    A row that spans several lines, each of which looks like a record, is also added to `swallowing`.
    """
    number = header
    try:
        for number, names, cells in grid.under_headers(
            _cells(text, separator, strict=True, quoting=quoting), header
        ):
            if any(cell.strip() for cell in cells[len(names) :]):
                raise RankfilterError(
                    f"Row {number} of {name} has {len(cells)} cells for {len(names)} columns; "
                    f"put quotes round any text that holds {separator!r}."
                )
            yield (row := Row(number, grid.values(names, cells)))
            if len(names) > 1 and len(lines := separator.join(cells).strip("\r\n").splitlines()) > 1:
                whole = all(line.count(separator) == len(names) - 1 for line in lines)
                if whole and (len(cells) < len(names) or len(names) > 2 or separator == "\t"):
                    swallowing.append(row)
    except csv.Error as error:
        raise RankfilterError(
            f"Row {number + 1} of {name} has a quotation mark that is not closed; close it, or export again."
        ) from error


def _cells(text: str, separator: str, **dialect: Any) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, **dialect)
