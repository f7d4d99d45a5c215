"""What every format is read into: numbered rows, under the file's own column names."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import islice

from rankfilter.errors import RankfilterError
from rankfilter.support.text import counted

MAX_RECORDS = 200_000
_MAX_DEPTH = 3


@dataclass(frozen=True, slots=True)
class Row:
    """One record of a file, with its values by column name."""

    number: int  # as the user's own program shows it
    values: Mapping[str, object]
    sheet: str = ""  # where a workbook has several

    @property
    def place(self) -> str:
        """Return the row's number for a message, with its sheet if it names one."""
        return f"{self.number} of sheet {self.sheet}" if self.sheet else str(self.number)


@dataclass(frozen=True)
class Table:
    """The rows of one file or reply, with what is known about where they came from."""

    name: str
    rows: Sequence[Row]
    unit: str  # what a row is called in messages
    warnings: tuple[str, ...] = ()
    day: date | None = None  # what "3 days ago" counts from
    editable: bool = True  # the user wrote it, and could correct it
    scholarly: bool = False  # known from the format alone

    @property
    def is_clean(self) -> bool:
        """Return True if the markup has been taken out already, so that all that is left is text.

        That is so for a provider's reply and for our own exports.
        """
        return not self.editable or {"document", "question_id"} <= set(self.columns)

    @cached_property
    def columns(self) -> list[str]:
        """Return the names of all the rows' columns, in the order in which they first appear."""
        layouts = dict.fromkeys(tuple(row.values) for row in self.rows)
        return list(dict.fromkeys(column for layout in layouts for column in layout))


def within_limit(rows: Iterable[Row], name: str) -> list[Row]:
    """Return the rows that hold anything. Stop reading, and raise an error, if there are too many."""
    filled = (row for row in rows if any(v is not None and str(v).strip() for v in row.values.values()))
    listed = list(islice(filled, MAX_RECORDS + 1))
    if len(listed) > MAX_RECORDS:
        raise too_many(name)
    return listed


def too_many(name: str) -> RankfilterError:
    """Return the error for a file that has more records than the limit."""
    return RankfilterError(f"{name} has more than the limit of {MAX_RECORDS:,} records; split it.")


def as_row(number: int, record: object, name: str) -> Row:
    """Return a record as a flat row, or raise an error if it is not a mapping."""
    if isinstance(record, Mapping):
        return Row(number, flatten(record))
    raise RankfilterError(
        f'Record {number} of {name} is not an object; write a hit like {{"title": "...", "url": "..."}}.'
    )


def flatten(record: Mapping[str, object], prefix: str = "", depth: int = _MAX_DEPTH) -> dict[str, object]:
    """Return a record in which nested fields have dotted names, such as metadata.url."""
    values: dict[str, object] = {}
    for key, value in record.items():
        if isinstance(value, dict) and depth:
            values |= flatten(value, f"{prefix}{key}.", depth - 1)
        else:
            values[f"{prefix}{key}"] = value
    return values


def places(unit: str, rows: Sequence[Row]) -> str:
    """Return a phrase that names the rows for a message, such as "rows 3, 4"."""
    shown = ", ".join(row.place for row in rows[:20])
    rest = f" and {counted(len(rows) - 20, 'other')}" if len(rows) > 20 else ""
    noun = f"{unit}s" if len(rows) > 1 else unit
    return f"{noun} {shown}{rest}"
