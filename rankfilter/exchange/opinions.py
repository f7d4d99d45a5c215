"""Who said what of a row, in a plain file and in Rayyan's, ASReview's and our own exports."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Literal

from pydantic import BaseModel, TypeAdapter

from rankfilter.domain.records import LabelEvent
from rankfilter.exchange.label_scale import USUAL, spelling
from rankfilter.support.text import one_line

_REVIEW = re.compile(r"(.+?): (keep|drop|unsure)(?:; |$)")
_QUOTED = r'"(?:[^"\\]|\\.)*"'
_RAYYAN_PART = re.compile(r"(?:^|\| *|\s)(RAYYAN-[A-Z-]+|USER-NOTES): ")
_RUBY_PAIR = re.compile(rf"({_QUOTED})\s*(?:=>|:)\s*({_QUOTED}|\[(?:{_QUOTED}|[\s,])*\]|\w+)")


class Opinion(BaseModel, frozen=True):
    """What one reviewer said of a row. An export's `review_details` is a JSON list of these."""

    reviewer: str  # empty where the file names nobody
    label: Literal["keep", "drop", "unsure", ""] = ""
    first_label: Literal["keep", "drop", "unsure", ""] = ""  # where they changed their mind
    note: str = ""
    drop_reason: str = ""
    pinned: bool = False
    ruling: bool = False
    overruled: bool = False


_DETAILS = TypeAdapter(list[Opinion])
_json = json.JSONEncoder(ensure_ascii=False)


def as_details(events: Sequence[LabelEvent]) -> str:
    """Return label events as the one line of JSON that goes into an export's `review_details`."""
    listed = [{name: value for name, value in _details(event) if value} for event in events]
    # Some readers end a line at these too.
    return re.sub("[\x85\u2028\u2029]", lambda found: f"\\u{ord(found[0]):04x}", _json.encode(listed))


def _details(event: LabelEvent) -> list[tuple[str, object]]:
    return [
        ("reviewer", event.reviewer),
        ("label", event.label),
        ("first_label", event.first_label != event.label and event.first_label),
        ("note", event.note),
        ("drop_reason", event.drop_reason),
        ("pinned", bool(event.pin)),
        ("ruling", event.is_ruling),
        ("overruled", event.overruled),
    ]


def settled(opinions: Sequence[Opinion]) -> str:
    """Return the label that the opinions agree on, or "" if there is none or they conflict.

    Overruled labels do not count, and "unsure" gives way to a keep or a drop.
    """
    given = {each.label for each in opinions if each.label and not each.overruled}
    sure = given - {"unsure"} or given
    return sure.pop() if len(sure) == 1 else ""


def of_row(label: str, cells: Mapping[str, str]) -> list[Opinion]:
    """Return the opinions in a row, whose `cells` go by the names of our own columns.

    Raise ValueError if its `review_details` are damaged.
    """
    note, reviewer = cells.get("note", ""), cells.get("reviewer", "")
    listed = _DETAILS.validate_json(cells["review_details"]) if cells.get("review_details") else []
    # If the label was edited since the export, what the file says of who gave it no longer holds.
    if reviewer and listed and (listed[0].reviewer, listed[0].label) == (reviewer, label):
        same_note = one_line(listed[0].note) == one_line(note)
        edited = {"note": listed[0].note if same_note else note, "drop_reason": cells.get("drop_reason", "")}
        return [listed[0].model_copy(update=edited)]
    if listed and not reviewer and label == settled(listed):
        noted = [each for each in listed if each.note]
        joined = noted[0].note if len(noted) == 1 else "; ".join(f"{o.reviewer}: {o.note}" for o in noted)
        if one_line(note) in ("", one_line(joined)):
            return listed
        return [*listed, Opinion(reviewer="", note=note)]
    named = [Opinion(reviewer=name, label=each) for name, each in _REVIEW.findall(cells.get("reviews", ""))]
    if named and label == settled(named):
        return _with_notes(named, note)
    plain = {"reviewer": reviewer, "label": label, "note": note, "drop_reason": cells.get("drop_reason", "")}
    return [Opinion.model_validate(plain | {"ruling": cells.get("origin") == "ruling"})]


def _with_notes(named: list[Opinion], note: str) -> list[Opinion]:
    """Return the opinions, each with its reviewer's part of the row's note.

    An export of format 1 says whose a note is only where there are several.
    """
    names = "|".join(re.escape(each.reviewer) for each in named)
    unsigned, *signed = re.split(rf"(?:^|; )({names}): ", note)
    notes = dict(zip(signed[::2], signed[1::2], strict=True))
    if unsigned and len(named) == 1 and not notes:
        notes, unsigned = {named[0].reviewer: unsigned}, ""
    own = [each.model_copy(update={"note": notes.get(each.reviewer, "")}) for each in named]
    if unsigned:
        own.append(Opinion(reviewer="", note=unsigned))
    return own


def is_rayyans(notes: str) -> bool:
    """Return True if the notes hold any of the parts that Rayyan writes."""
    return ("RAYYAN-" in notes or "USER-NOTES" in notes) and bool(_RAYYAN_PART.search(notes))


def of_rayyan(notes: str) -> tuple[list[Opinion], list[str]]:
    """Return the opinions in Rayyan's notes, and the decisions that could not be read.

    Rayyan does not say whose a reason or a tag is. So the reason goes with every drop, and the tags, with a
    reason that no drop took, become a note that names nobody.
    """
    pieces = _RAYYAN_PART.split(notes)[1:]
    parts = {name: text.strip(" |") for name, text in zip(pieces[::2], pieces[1::2], strict=True)}
    said = {name: spelling(value) for name, value in _ruby(parts.get("RAYYAN-INCLUSION", "")).items()}
    noted = _ruby(parts.get("USER-NOTES", ""))
    reason = parts.get("RAYYAN-EXCLUSION-REASONS", "")
    opinions = []
    for name in said | noted:
        label = USUAL.get(said.get(name, ""), "")
        fields = {"reviewer": name, "label": label, "note": noted.get(name, "")}
        fields["drop_reason"] = reason if label == "drop" else ""
        opinions.append(Opinion.model_validate(fields))
    rest = {}
    if all(each.label != "drop" for each in opinions):
        rest["Reasons to exclude"] = reason
    rest["Labels in Rayyan"] = parts.get("RAYYAN-LABELS", "")
    if note := ". ".join(f"{heading}: {text}" for heading, text in rest.items() if text):
        opinions.append(Opinion(reviewer="", note=note))
    return opinions, [value for value in said.values() if value not in USUAL]


def _ruby(text: str) -> dict[str, str]:
    """Return the keys and values of a hash as Ruby prints it. The items of a list are joined."""

    def unquoted(quoted: str) -> str:
        with suppress(ValueError):
            return str(json.loads(quoted.replace("\\#", "#"), strict=False))
        return quoted[1:-1]

    return {
        one_line(unquoted(name)): "; ".join(map(unquoted, re.findall(_QUOTED, value))) or value.strip("[]")
        for name, value in _RUBY_PAIR.findall(text)
    }
