"""Matching a text against a Boolean query such as `randomi* AND ("heat pump" OR boiler) NOT protocol`."""

import re
from collections.abc import Callable
from functools import lru_cache

from rankfilter.support.text import fold

Test = Callable[[str], bool]  # of a folded text

_TOKEN = re.compile(r'"[^"]*"|[()"]|[^\s()"]+')
_SYNTAX = re.compile(r'["“”*]|\b(AND|OR|NOT)\b')
_MOST_TOKENS = 400
# Chinese, Japanese and Thai have no spaces, so a word of theirs may start and end anywhere.
_LETTER = r"[^\W\u0e00-\u0e7f\u3040-\u9fff]"


def has_syntax(query: str) -> bool:
    """Return True if the query has an operator, a phrase or a star."""
    return bool(_SYNTAX.search(query))


@lru_cache(maxsize=64)
def parse(query: str) -> Test:
    """Return the query's test. NOT binds closest, then AND, which is also implied, and then OR.

    Raises:
        ValueError: With what is wrong, worded to follow the query's name.
    """
    tokens = _TOKEN.findall(re.sub("[“”„]", '"', query))
    if len(tokens) > _MOST_TOKENS or tokens.count("(") > 50:
        raise ValueError(f"is too long; use at most {_MOST_TOKENS} words and 50 pairs of brackets")
    if '"' in tokens:
        raise ValueError("has a quotation mark that is not closed")
    tokens.reverse()
    test = _any_of(tokens)
    if tokens:
        raise ValueError("closes a bracket that was not opened")
    return test


def _any_of(tokens: list[str]) -> Test:
    tests = [_all_of(tokens)]
    while _take(tokens, "OR"):
        tests.append(_all_of(tokens))
    return lambda text: any(test(text) for test in tests)


def _all_of(tokens: list[str]) -> Test:
    tests = [_one(tokens)]
    while tokens and tokens[-1] not in ("OR", ")"):
        _take(tokens, "AND")
        tests.append(_one(tokens))
    return lambda text: all(test(text) for test in tests)


def _one(tokens: list[str]) -> Test:
    """Parse one operand: a NOT with what follows it, a group in brackets, or a word or phrase."""
    if _take(tokens, "NOT"):
        inner = _one(tokens)
        return lambda text: not inner(text)
    if _take(tokens, "("):
        inner = _any_of(tokens)
        if not _take(tokens, ")"):
            raise ValueError("has a bracket that is not closed")
        return inner
    if not tokens or tokens[-1] in ("AND", "OR", ")"):
        raise ValueError("lacks a word before or after an operator or a bracket")
    return _phrase(tokens.pop())


def _take(tokens: list[str], wanted: str) -> bool:
    """Remove the next token if it is the wanted one, and return True if it was. The list is reversed."""
    if tokens and tokens[-1] == wanted:
        tokens.pop()
        return True
    return False


def _phrase(token: str) -> Test:
    """Return a test for the token's whole words, in order.

    A hyphen counts as a space, and a star stands for any letters.
    """
    words = [word for word in re.split(r"[\s‐–-]+", fold(token.strip('"').rstrip(",;"))) if word]
    if not words or any(word.count("*") > 1 or word == "*" for word in words):
        raise ValueError(f"cannot use {token}; a word needs letters, and takes one star at most")
    spelled = r"[\s‐–-]+".join(re.escape(word).replace(r"\*", r"\w{0,30}") for word in words)
    before = f"(?<!{_LETTER})" if re.match(rf"{_LETTER}|\*", words[0]) else ""
    after = f"(?!{_LETTER})" if re.match(_LETTER, words[-1][-1]) else ""
    pattern = re.compile(before + spelled + after)
    return lambda text: bool(pattern.search(text))
