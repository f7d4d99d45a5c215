"""Asking a model on any OpenAI-compatible endpoint."""

from functools import cache
from importlib.resources import files


@cache
def prompt(name: str) -> str:
    return (files("rankfilter.llm") / "prompts" / f"{name}.txt").read_text(encoding="utf-8").strip()
