"""What we ask a model to answer, and finding that in what it says."""

import json
import re
from collections.abc import Iterator
from typing import Any

_MAX_FAILURES = 200  # bounds the work on a reply made of brackets
_URL = re.compile(r"(?:https?://|www\.)[^\s<>\"')\]]*[^\s<>\"')\].,;:!?]", re.IGNORECASE)
_json = json.JSONDecoder(strict=False)

TEXT = {"type": "string"}


def record(**properties: object) -> dict[str, object]:
    """A schema within what strict endpoints take: all required, nothing more, and no bounds."""
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def list_of(items: object) -> dict[str, object]:
    return {"type": "array", "items": items}


def after_thinking(reply: str) -> str:
    return reply.rpartition("</think>")[2].partition("<think>")[0].strip()


def json_values(reply: str) -> Iterator[Any]:
    """Every object and list in the text. Of one that was cut short, the whole ones inside it."""
    text, end, failures = after_thinking(reply), 0, 0
    for start in re.finditer(r"[{\[]", text):
        if start.start() >= end:
            try:
                value, end = _json.raw_decode(text, start.start())
            except (ValueError, RecursionError):
                if (failures := failures + 1) == _MAX_FAILURES:
                    return
            else:
                yield value


def field(reply: str, name: str) -> Any:
    return next(
        (value[name] for value in json_values(reply) if isinstance(value, dict) and name in value), None
    )


def without_invented_urls(said: str, source: str) -> str:
    return _URL.sub(lambda url: url[0] if url[0] in source else "[address removed]", said)
