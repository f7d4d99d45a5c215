"""A question's columns: criteria, which hold a verdict, and fields, which hold a value."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal, NamedTuple

from rankfilter.errors import RankfilterError
from rankfilter.support.text import fold, one_line, shorten

MET, NOT_MET, UNCLEAR = VERDICTS = ("met", "not met", "unclear")

_BULLET = re.compile(r"^([-*•–·]|\(?\d{1,2}[.)])(\s+|$)")
_MOST_FIELDS, _MAX_NAME_CHARS, _MAX_DESCRIPTION_CHARS = 20, 60, 300


class Column(NamedTuple):
    """A criterion or a field of a question."""

    kind: Literal["criterion", "field"]
    name: str  # a criterion's name is its whole text
    description: str = ""

    @property
    def key(self) -> str:
        return f"{self.kind}: {self.name}"

    @property
    def is_criterion(self) -> bool:
        return self.kind == "criterion"


def not_met(criterion: str) -> str:
    """Return the reason to drop a source that fails a criterion, whose own words say the opposite."""
    return f"not met: {criterion}"


class Cell(NamedTuple):
    """What one source has in one column."""

    value: str  # a verdict, or a field's value; empty if the text gives none
    quote: str = ""  # found in the text
    by: Literal["llm", "model", "reviewer"] = "llm"
    log_chance: float = 0  # the model's log probability that the criterion is met


Cells = Mapping[str, Cell]  # by the column's key


@lru_cache(maxsize=256)
def criteria_in(text: str) -> tuple[Column, ...]:
    """Return a criterion for each line, without its bullet or number."""
    lines = (_BULLET.sub("", one_line(line)) for line in text.splitlines())
    return tuple(Column("criterion", line) for line in dict.fromkeys(lines) if line)


def checked_fields(fields: Mapping[str, str]) -> tuple[Column, ...]:
    """Return the fields that these names and descriptions ask for."""
    if not isinstance(fields, Mapping) or not all(isinstance(x, str) for x in (*fields, *fields.values())):
        raise RankfilterError('Give the fields as names with descriptions, such as {"size": "sample size"}.')
    columns = tuple(Column("field", one_line(name), one_line(text)) for name, text in fields.items())
    if len(columns) > _MOST_FIELDS:
        raise RankfilterError(f"There are {len(columns):,} fields; give at most {_MOST_FIELDS}.")
    if len({fold(column.name) for column in columns}) < len(columns):
        raise RankfilterError("Two fields have the same name; rename one.")
    for column in columns:
        if not 0 < len(column.name) <= _MAX_NAME_CHARS or len(column.description) > _MAX_DESCRIPTION_CHARS:
            raise RankfilterError(
                f"The field “{shorten(column.name, 30)}” cannot be used; give a name of up to "
                f"{_MAX_NAME_CHARS} characters, and a description of up to {_MAX_DESCRIPTION_CHARS}."
            )
    return columns


def typed_fields(lines: list[str] | tuple[str, ...]) -> dict[str, str]:
    """Return the fields in lines of the form NAME=DESCRIPTION. A name alone needs no description."""
    pairs = [line.partition("=") for line in lines if line.strip()]
    fields = {name.strip(): description.strip() for name, _, description in pairs}
    if len(fields) < len(pairs):
        raise RankfilterError("Two fields have the same name; rename one.")
    return fields


def is_unmet(cells: Cells) -> bool:
    """Return True if any criterion among these cells is not met."""
    return bool(unmet_criteria(cells))


def unmet_criteria(cells: Cells) -> list[str]:
    """Return the texts of the criteria that are not met."""
    prefix = Column("criterion", "").key
    return [
        key.removeprefix(prefix)
        for key, cell in cells.items()
        if key.startswith(prefix) and cell.value == NOT_MET
    ]
