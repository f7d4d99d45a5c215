"""Counting tokens without the model's tokenizer, which an endpoint does not tell."""

import math


def likely(text: str) -> int:
    """Return the likely number of tokens in a text, for estimating costs."""
    return _count(text, 3.7, 3)


def at_most(text: str) -> int:
    """Return a high estimate of a text's tokens, for fitting it into a context.

    Small models spend more tokens on numbers and on other scripts.
    """
    return _count(text, 3, 1.5)


def _count(text: str, ascii_bytes: float, other_bytes: float) -> int:
    """Estimate a text's tokens, given the bytes per token of ASCII and of other characters."""
    plain = len(text.encode("ascii", "ignore"))
    return math.ceil(plain / ascii_bytes + (len(text.encode()) - plain) / other_bytes)
