"""Finding and checking the judgments in an LLM's reply."""

from collections import Counter
from typing import Any

from rankfilter.judges.registry import MAX_REASON_CHARS
from rankfilter.llm.answers import json_values
from rankfilter.support.text import one_line, shorten


def read_judgments(reply: str, count: int) -> dict[int, tuple[int, str]]:
    """The score and reason for each id below `count` that the reply judges properly, and only once."""
    entries = _entries(reply)
    ids = [_whole(entry.get("id")) for entry in entries]
    if any(id_ is not None and not 0 <= id_ < count for id_ in ids):
        return {}  # numbered some other way, such as from 1: every score might be its neighbour's
    seen = Counter(ids)
    judgments = {}
    for id_, entry in zip(ids, entries, strict=True):
        score, reason = _whole(entry.get("score")), entry.get("reason")
        reason = one_line(reason) if isinstance(reason, str) else ""
        if id_ is not None and seen[id_] == 1 and score is not None and 0 <= score <= 10 and reason:
            judgments[id_] = (score, shorten(reason, MAX_REASON_CHARS))
    return judgments


def _entries(reply: str) -> list[dict[str, Any]]:
    lists = (
        value.get("judgments", [value]) if isinstance(value, dict) else value for value in json_values(reply)
    )
    return [entry for found in lists if isinstance(found, list) for entry in found if isinstance(entry, dict)]


def _whole(value: object) -> int | None:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if isinstance(value, int) and not isinstance(value, bool) else None
