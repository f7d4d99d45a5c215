"""The inputs for what a question asks of its sources: criteria, fields, dates, sites and words."""

import re
from dataclasses import dataclass
from typing import Any

import streamlit as st

from rankfilter.domain.columns import checked_fields, typed_fields
from rankfilter.domain.policy import Rules
from rankfilter.pipeline.run import checked_criteria
from rankfilter.review.questions import Wanted

CRITERIA_HELP = "One on each line, as a plain statement: “The study is a randomised trial.”"
_INPUTS = {
    "since": ("Since", "2023 or 2023-04", "A source with no date passes."),
    "until": ("Until", "2025", "A source with no date passes."),
    "sites": ("Only these sites", "gov.uk, who.int", "With their subdomains."),
    "must": ("The text must match", "randomi* NOT protocol", "AND, OR, NOT, brackets, quoted phrases and *."),
    "fields": (
        "Fields to extract",
        "size = the number of participants",
        "One on each line. An LLM fills them.",
    ),
}


@dataclass(frozen=True)
class Typed:
    """The text of the inputs, before it has been checked."""

    criteria: str = ""
    since: str = ""
    until: str = ""
    sites: str = ""
    must: str = ""
    fields: str = ""

    @classmethod
    def of(cls, wanted: Wanted) -> "Typed":
        """Return the text that shows these criteria, rules and fields in the inputs."""
        rules = wanted.rules
        fields = (f"{each.name} = {each.description}".removesuffix(" = ") for each in wanted.fields)
        return cls(
            wanted.criteria, rules.since, rules.until, ", ".join(rules.sites), rules.must, "\n".join(fields)
        )

    def over(self, wanted: Wanted) -> "Typed":
        """Return a copy that has the values of `wanted` wherever nothing was typed."""
        return Typed(**{name: text or vars(Typed.of(wanted))[name] for name, text in vars(self).items()})

    def checked(self) -> Wanted:
        """Return the criteria, fields and rules that were typed. Raise RankfilterError if any is invalid."""
        rules = {"since": self.since, "until": self.until, "must": self.must}
        return Wanted(
            checked_criteria(self.criteria),
            checked_fields(typed_fields(self.fields.splitlines())),
            Rules.checked(rules | {"sites": re.findall(r"[^\s,;]+", self.sites)}),
        )


def further_inputs(key: str, criteria: str, values: Typed, hints: Typed) -> Typed:
    """Draw every input but the criteria, and return what was typed together with `criteria`.

    The inputs start from `values`. One that is empty shows its value in `hints`, or else an example.
    """
    left, right = st.columns(2)
    typed = {}
    for name, (label, example, meaning) in _INPUTS.items():
        hint = getattr(hints, name)
        options: dict[str, Any] = {
            "key": f"{key} {name}",
            "help": meaning,
            "placeholder": f"This question has: {hint}" if hint else f"As in: {example}",
            "max_chars": 2_000,
            "persist_state": "session",
        }
        if name == "fields":
            typed[name] = st.text_area(label, values.fields, height=68, **options)
        else:
            place = {"since": left, "until": right}.get(name) or st.container()
            typed[name] = place.text_input(label, getattr(values, name), **options)
    return Typed(criteria, **typed)
