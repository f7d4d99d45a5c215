from collections.abc import Callable
from dataclasses import dataclass

from rankfilter.records import Hit


@dataclass(frozen=True)
class Gathered:
    hits: tuple[Hit, ...]
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Source:
    name: str
    gather: Callable[[str], Gathered]  # given the question
