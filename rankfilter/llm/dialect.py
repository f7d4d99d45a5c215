"""The parts of a request that some endpoints refuse, and what to try next."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

_NEXT_FORMAT = {"json_schema": "json_object", "json_object": "text"}
# The old name comes first: Ollama ignores the new one, whereas OpenAI says when it needs it.
_NEXT_LIMIT = {"max_tokens": "max_completion_tokens", "max_completion_tokens": ""}
_ABOUT_FORMAT = re.compile(r"response.?format|json|schema|structured|grammar")


@dataclass(frozen=True)
class Dialect:
    format: str = "json_schema"
    temperature: bool = True
    limit: str = "max_tokens"

    def parameters(self, schema: Mapping[str, object], reply_tokens: int) -> dict[str, Any]:
        parameters: dict[str, Any] = {"temperature": 0} if self.temperature else {}
        if self.limit:
            parameters[self.limit] = reply_tokens
        if self.format != "text":
            strict = {"json_schema": {"name": "answer", "schema": schema, "strict": True}}
            parameters["response_format"] = {"type": self.format} | (
                strict if self.format == "json_schema" else {}
            )
        return parameters

    def blamed(self, refusal: str) -> "Dialect | None":
        """Without the part that the refusal names, if it names one."""
        if self.temperature and "temperature" in refusal:
            return replace(self, temperature=False)
        if self.limit and self.limit in refusal:
            return replace(self, limit=_NEXT_LIMIT[self.limit])
        if self.format in _NEXT_FORMAT and _ABOUT_FORMAT.search(refusal):
            return replace(self, format=_NEXT_FORMAT[self.format])
        return None

    def plainer(self) -> "Dialect | None":
        """For a refusal that names nothing."""
        if self.format in _NEXT_FORMAT:
            return replace(self, format=_NEXT_FORMAT[self.format])
        return None if self == _PLAINEST else _PLAINEST

    def describe(self) -> str:
        form = {"json_schema": "a strict JSON schema", "json_object": "JSON mode", "text": "plain text"}
        return ", ".join(
            (
                form[self.format],
                "temperature 0" if self.temperature else "no temperature",
                self.limit or "no token limit",
            )
        )


_PLAINEST = Dialect("text", False, "")
