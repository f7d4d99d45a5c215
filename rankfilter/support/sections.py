"""Reading and checking TOML for policies and settings, with errors that name the key and the cure."""

import difflib
import json
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from rankfilter.errors import RankfilterError
from rankfilter.support.decoding import decode, read_bytes
from rankfilter.support.text import shorten


class Section(BaseModel):
    """A table of a TOML file. Each field's description says what it takes, for the error message."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", strict=True, allow_inf_nan=False, str_strip_whitespace=True
    )

    @classmethod
    def from_file(cls, path: Path) -> Self:
        try:
            values = tomllib.loads(decode(read_bytes(path), path.name))
        except tomllib.TOMLDecodeError as error:
            raise RankfilterError(f"{path.name} is not valid TOML: {error}; correct that line.") from error
        return cls.checked(values, f"In {path.name}, ")

    @classmethod
    def checked(cls, values: Mapping[str, Any], where: str = "The value cannot be used: ") -> Self:
        """Return a section with these values, or raise RankfilterError with a message that starts `where`."""
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            raise RankfilterError(where + cls._complaint(error.errors()[0])) from None

    def changed(self, **changes: Any) -> Self:
        """Return a checked copy with the changes. A dict changes only the keys that it names in its table."""
        values = self.model_dump()
        for key, value in changes.items():
            values[key] = values[key] | value if isinstance(value, dict) else value
        return self.checked(values)

    def flat(self) -> dict[str, Any]:
        """Return every value under its dotted key."""
        values: dict[str, Any] = {}
        for key, value in self:
            if isinstance(value, Section):
                values |= {f"{key}.{inner}": item for inner, item in value.flat().items()}
            else:
                values[key] = value
        return values

    def changes_from(self, other: Self) -> dict[str, Any]:
        """Return this one's values by dotted key, where the other's are not the same."""
        theirs = other.flat()
        return {key: value for key, value in self.flat().items() if value != theirs[key]}

    def with_values(self, values: Mapping[str, Any]) -> Self:
        """Return a copy with these values, which are named by dotted keys such as `rules.max_age_days`."""
        whole = self.model_dump()
        for key, value in values.items():
            *tables, name = key.split(".")
            table = whole
            for each in tables:
                table = table[each]
            table[name] = value
        return self.checked(whole)

    def with_edits(self, shown: Self, edited: Self) -> Self:
        """Return a copy with what somebody changed in a form. What others have changed meanwhile stays."""
        before, now = shown.flat(), self.flat()
        values = edited.changes_from(shown)
        for key, value in values.items():
            if now[key] == before[key]:
                continue
            if isinstance(value, tuple):
                theirs = [item for item in now[key] if item not in before[key] and item not in value]
                values[key] = [
                    *(item for item in value if item in now[key] or item not in before[key]),
                    *theirs,
                ]
            elif isinstance(value, dict):
                others = {
                    name: item for name, item in now[key].items() if name in value or name not in before[key]
                }
                values[key] = others | {
                    name: item for name, item in value.items() if item != before[key].get(name)
                }
        return self.with_values(values)

    def differences(self, other: Self) -> list[str]:
        """Return `changes_from` as lines of TOML."""
        return [
            f"{key} = {shorten(json.dumps(value, ensure_ascii=False, default=dict), 80)}"
            for key, value in self.changes_from(other).items()
        ]

    @classmethod
    def _complaint(cls, error: Mapping[str, Any]) -> str:
        """Return a sentence on one of pydantic's errors, which names the key and says what it takes."""
        section: Any = cls
        *tables, name = [part for part in error["loc"] if isinstance(part, str)]
        path = []
        for table in tables:
            inner = section.model_fields[table].annotation
            if not (isinstance(inner, type) and issubclass(inner, Section)):
                # The error is in a key of the user's own, or in a list's entry.
                name = table
                error = {**error, "type": "inside"}
                break
            section = inner
            path.append(table)
        key = ".".join([*path, name])
        if error["type"] == "extra_forbidden":
            known = {dotted.rpartition(".")[2]: dotted for dotted in cls().flat()}
            if close := difflib.get_close_matches(name, known, n=1):
                return f"the key {key} is unknown; did you mean {known[close[0]]}?"
            return f"the key {key} is unknown; use one of {', '.join(section.model_fields)}."
        if error["type"] == "value_error":
            return f"{key} {error['ctx']['error']}."
        wanted = section.model_fields[name].description or f"a table, written [{key}]"
        if error["type"] == "inside":
            return f"{key} has an entry that cannot be used; give {wanted}."
        return f"{key} cannot be {shorten(repr(error['input']), 60)}; give {wanted}."
