"""Asking a model on any OpenAI-compatible endpoint."""

from functools import cache
from importlib.resources import files


@cache
def prompt(name: str) -> str:
    """Return the text of the named file in prompts/.

    No prompt holds a sample reply: a small model would copy it, and that would pass for a verdict.
    """
    return (files("rankfilter.llm") / "prompts" / f"{name}.txt").read_text(encoding="utf-8").strip()
