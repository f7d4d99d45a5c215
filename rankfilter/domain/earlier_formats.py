"""How formats 1 and 2 named policies and judges, for reading the workspaces and fixtures that they left."""

import json
from collections.abc import Mapping
from typing import Any

from rankfilter.domain.policy import JudgeChoice
from rankfilter.support.text import digest

# What a key meant when it was left out. Only the tables and keys that format 1 lacks can be left out.
DEFAULTS: dict[str, Any] = {
    "embedder": "all-MiniLM-L6-v2",
    "min_embedding": 0.25,
    "min_score": 6.0,
    "max_judged": 100,
    "top_n": 0,
    "rules": {"min_snippet_chars": 40, "max_age_days": 730},
    "judge": {"model": "local", "version": 1, "examples": 0},
    "reading": {"max_pages": 0},
    "learning": {"lesson": "none", "drops": "on evidence"},
}


def judge_digest(judge: JudgeChoice, version: int) -> str:
    """Return the digest that the scores of this version of a judge were stored under."""
    parts: list[object] = []
    if judge.is_llm and (judge.rubric or judge.example):
        parts += [judge.rubric, [example.model_dump() for example in judge.example]]
    is_first_judge = version == 1 and (judge.model == "local" or judge.is_llm)
    if judge.entry_point and not is_first_judge:
        parts += [version, judge.kinds.model_dump(exclude_defaults=True)]
    return digest(*parts) if parts else ""


def policy_digest(values: Mapping[str, Any]) -> str:
    """Return the digest that a fixture of format 2 has of the values in its policy file."""
    return digest(json.dumps(_without_defaults(values, DEFAULTS), sort_keys=True))


def _without_defaults(values: Mapping[str, Any], defaults: Mapping[str, Any]) -> dict[str, Any]:
    kept = {}
    for key, value in values.items():
        if key in ("min_embedding", "min_score"):
            value = float(value)
        elif key == "example":
            value = [{name: text for name, text in each.items() if text or name != "note"} for each in value]
        elif isinstance(value, dict):
            value = _without_defaults(value, defaults.get(key, {}))
        if value != defaults.get(key) and value not in ("", [], {}):
            kept[key] = value
    return kept
