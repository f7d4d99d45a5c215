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
    """Return the JSON schema of an object with these properties.

    It keeps to what strict endpoints accept: every property is required, no other is allowed, and there are
    no bounds.
    """
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def list_of(items: object) -> dict[str, object]:
    """Return the JSON schema of a list whose items have this schema."""
    return {"type": "array", "items": items}


def after_thinking(reply: str) -> str:
    """Return a reply without the reasoning that some models put in <think> tags."""
    return reply.rpartition("</think>")[2].partition("<think>")[0].strip()


def json_values(reply: str) -> Iterator[Any]:
    """Yield each JSON object and list in a reply.

    Of one that was cut short, yield the whole ones inside it.
    """
    text, end, failures = after_thinking(reply), 0, 0
    for start in re.finditer(r"[{\[]", text):
        if start.start() >= end:
            try:
                value, end = _json.raw_decode(text, start.start())
            except (ValueError, RecursionError):
                failures += 1
                if failures == _MAX_FAILURES:
                    return
            else:
                yield value


def field(reply: str, name: str) -> Any:
    """Return this field of the first JSON object in the reply that has it, or None."""
    return next(
        (value[name] for value in json_values(reply) if isinstance(value, dict) and name in value), None
    )


def without_invented_urls(said: str, source: str) -> str:
    """Return what a model said, with a placeholder for each address that is not in the source text."""
    return _URL.sub(lambda url: url[0] if url[0] in source else "[address removed]", said)
