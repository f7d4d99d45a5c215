"""Finding and checking the judgments in an LLM's reply."""

from collections import Counter
from typing import Any

from rankfilter.judges.registry import MAX_REASON_CHARS
from rankfilter.llm.answers import json_values
from rankfilter.support.text import one_line, shorten

# No counting leads from one to another, so a model that numbers its own way names no candidate at all.
_IDS = (417, 862, 235, 690, 158, 943, 526, 781, 304, 679, 192, 850, 463, 738, 271)
MAX_BATCH = len(_IDS)


def ids_for(count: int) -> tuple[int, ...]:
    return (0,) if count == 1 else _IDS[:count]


def read_judgments(reply: str, count: int) -> dict[int, tuple[int, str, dict[str, Any]]]:
    """Return the score, reason and entry of each candidate that is judged properly and once, by place."""
    entries = _entries(reply)
    places = {id_: place for place, id_ in enumerate(ids_for(count))}
    ids = [_whole(entry.get("id")) for entry in entries]
    if count == 1 and 1 in ids:  # it counts from 1, which is harmless only if it judged nothing else
        places = {1: 0} if len(ids) == 1 else places if 0 in ids else {}
    seen = Counter(ids)
    judgments = {}
    for id_, entry in zip(ids, entries, strict=True):
        score, reason = _whole(entry.get("score")), entry.get("reason")
        reason = one_line(reason) if isinstance(reason, str) else ""
        if id_ in places and seen[id_] == 1 and score is not None and 0 <= score <= 10 and reason:
            judgments[places[id_]] = (score, shorten(reason, MAX_REASON_CHARS), entry)
    return judgments


def is_renumbered(reply: str) -> bool:
    ids = [_whole(entry.get("id")) for entry in _entries(reply)]
    return any(id_ is not None for id_ in ids) and set(_IDS).isdisjoint(ids)


def _entries(reply: str) -> list[dict[str, Any]]:
    lists = (
        value.get("judgments", [value]) if isinstance(value, dict) else value for value in json_values(reply)
    )
    return [entry for found in lists if isinstance(found, list) for entry in found if isinstance(entry, dict)]


def _whole(value: object) -> int | None:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if isinstance(value, int) and not isinstance(value, bool) else None
