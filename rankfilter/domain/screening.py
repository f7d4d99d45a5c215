"""A question's own aids to screening."""

import re
from dataclasses import dataclass

from rankfilter.domain.columns import criteria_in, not_met
from rankfilter.errors import RankfilterError
from rankfilter.support.text import one_line, shorten

DROP_REASONS = ("off topic", "outdated", "unreliable", "no substance")
_MOST_REASONS, _MOST_WORDS, _MOST_CHARS = 9, 100, 60  # nine reasons, since each has a digit key


@dataclass(frozen=True)
class Screening:
    """The reasons that reviewers can give for a drop, and the words that speak for or against a source."""

    drop_reasons: tuple[str, ...] = DROP_REASONS
    words_for: tuple[str, ...] = ()
    words_against: tuple[str, ...] = ()

    def reasons_with(self, criteria: str) -> tuple[str, ...]:
        """Return all reasons for a drop: the question's criteria, and then the others."""
        failures = [not_met(criterion.name) for criterion in criteria_in(criteria)]
        return tuple(dict.fromkeys([*failures, *self.drop_reasons]))

    @classmethod
    def typed(cls, reasons: str, words_for: str, words_against: str) -> "Screening":
        """Read what a user typed: one reason a line, and words parted by lines, commas or semicolons."""
        return cls(
            _entries(reasons, "\n", _MOST_REASONS, "drop reasons") or DROP_REASONS,
            *(_entries(text, "[\n,;]", _MOST_WORDS, "words") for text in (words_for, words_against)),
        )


def _entries(text: str, separator: str, most: int, noun: str) -> tuple[str, ...]:
    entries = tuple(dict.fromkeys(filter(None, map(one_line, re.split(separator, text)))))
    if len(entries) > most:
        raise RankfilterError(f"There are {len(entries):,} {noun}; give at most {most}.")
    if long := next((entry for entry in entries if len(entry) > _MOST_CHARS), None):
        raise RankfilterError(f"“{shorten(long, 30)}” is longer than {_MOST_CHARS} characters; shorten it.")
    return entries
