"""Finding and checking the judgments in an LLM's reply."""

import json
import re
from collections import Counter
from typing import Any

from rankfilter.text import one_line, shorten

_MAX_STARTS = 200  # bounds the work on a reply made of brackets
_MAX_REASON_CHARS = 1_000
_json = json.JSONDecoder(strict=False)


def read_judgments(reply: str, count: int) -> dict[int, tuple[int, str]]:
    """The score and reason for each id below `count` that the reply judges properly, and only once."""
    answer = reply.rpartition("</think>")[2].partition("<think>")[0]
    entries = _entries(answer)
    ids = [_whole(entry.get("id")) for entry in entries]
    if any(id_ is not None and not 0 <= id_ < count for id_ in ids):
        return {}  # numbered some other way, such as from 1: every score might be its neighbour's
    seen = Counter(ids)
    judgments = {}
    for id_, entry in zip(ids, entries, strict=True):
        score, reason = _whole(entry.get("score")), entry.get("reason")
        reason = one_line(reason) if isinstance(reason, str) else ""
        if id_ is not None and seen[id_] == 1 and score is not None and 0 <= score <= 10 and reason:
            judgments[id_] = (score, shorten(reason, _MAX_REASON_CHARS))
    return judgments


def _entries(text: str) -> list[dict[str, Any]]:
    """From every JSON value in the text. Of a list that was cut short, the whole entries still count."""
    entries: list[dict[str, Any]] = []
    end = 0
    failures = 0
    for start in re.finditer(r"[{\[]", text):
        if start.start() < end:
            continue
        try:
            value, end = _json.raw_decode(text, start.start())
        except (ValueError, RecursionError):
            if (failures := failures + 1) == _MAX_STARTS:
                break
            continue
        if isinstance(value, dict):
            value = value.get("judgments", [value])
        if isinstance(value, list):
            entries += [entry for entry in value if isinstance(entry, dict)]
    return entries


def _whole(value: object) -> int | None:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if isinstance(value, int) and not isinstance(value, bool) else None
