"""The parts of a request that some endpoints refuse, and what to try next."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

_NEXT_FORMAT = {"json_schema": "json_object", "json_object": "text"}
# The old name comes first: Ollama ignores the new one, whereas OpenAI says when it needs it.
_NEXT_LIMIT = {"max_tokens": "max_completion_tokens", "max_completion_tokens": ""}
_THINKING_ROOMS = (4_000, 16_000)
_ABOUT_FORMAT = re.compile(r"response.?format|json|schema|structured|grammar")


@dataclass(frozen=True)
class Dialect:
    """A Dialect says which optional parts a request has. The default is the fullest request."""

    format: str = "json_schema"
    temperature: bool = True
    limit: str = "max_tokens"
    # Room beyond the answer's own, since some models count their reasoning against the limit.
    thinking_tokens: int = 0

    def parameters(
        self, schema: Mapping[str, object], most_tokens: int, temperature: float | None
    ) -> dict[str, Any]:
        """Return a request's parameters in this dialect, apart from the model and the messages."""
        parameters: dict[str, Any] = {}
        if self.temperature and temperature is not None:
            parameters["temperature"] = temperature
        if self.limit:
            parameters[self.limit] = most_tokens
        if self.format == "json_schema":
            parameters["response_format"] = {
                "type": "json_schema",
                "json_schema": {"name": "answer", "schema": schema, "strict": True},
            }
        elif self.format != "text":
            parameters["response_format"] = {"type": self.format}
        return parameters

    def blamed(self, refusal: str) -> "Dialect | None":
        """Return this dialect with the part that the refusal names stepped down, or None if it names none."""
        if self.temperature and "temperature" in refusal:
            return replace(self, temperature=False)
        if self.limit and self.limit in refusal:
            return replace(self, limit=_NEXT_LIMIT[self.limit])
        if self.format in _NEXT_FORMAT and _ABOUT_FORMAT.search(refusal):
            return replace(self, format=_NEXT_FORMAT[self.format])
        return None

    def plainer(self) -> "Dialect | None":
        """Return the dialect to try after a refusal that names nothing, or None.

        The token limit goes last.
        """
        if self.format in _NEXT_FORMAT:
            return replace(self, format=_NEXT_FORMAT[self.format])
        if self.temperature:
            return replace(self, temperature=False)
        return replace(self, limit="") if self.limit else None

    def roomier(self) -> "Dialect | None":
        """Return the dialect to try after a reply that was cut short, or None.

        The room grows only so far, since a model that loops must still stop.
        """
        more = next((room for room in _THINKING_ROOMS if room > self.thinking_tokens), None)
        return replace(self, thinking_tokens=more) if more and self.limit else None

    def describe(self) -> str:
        form = {"json_schema": "a strict JSON schema", "json_object": "JSON mode", "text": "plain text"}
        parts = [form[self.format], self.limit or "no token limit"]
        if not self.temperature:
            parts.append("no temperature")
        return ", ".join(parts)
