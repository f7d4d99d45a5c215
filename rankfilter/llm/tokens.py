"""Counting tokens without the model's tokenizer, which an endpoint does not tell."""

import math


def likely(text: str) -> int:
    return _count(text, 3.7, 3)


def at_most(text: str) -> int:
    """Errs high, for fitting a context: small models spend more on numbers and on other scripts."""
    return _count(text, 3, 1.5)


def _count(text: str, ascii_bytes: float, other_bytes: float) -> int:
    plain = len(text.encode("ascii", "ignore"))
    return math.ceil(plain / ascii_bytes + (len(text.encode()) - plain) / other_bytes)
