"""What a run asks for hits: a file, a provider or a collection."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from rankfilter.domain.policy import Rules
from rankfilter.domain.records import Hit, SourceReport, SourceState
from rankfilter.provider import ProviderError


@dataclass(frozen=True)
class Gathered:
    hits: tuple[Hit, ...]
    warnings: tuple[str, ...] = ()
    partial: str = ""  # why some results are missing
    sent: str = ""  # what a search was asked
    scholarly: bool = False  # the hits are papers


@dataclass(frozen=True)
class Answer:
    report: SourceReport
    hits: tuple[Hit, ...] = ()
    warnings: tuple[str, ...] = ()
    scholarly: bool = False


@dataclass(frozen=True)
class HitSource:
    name: str
    gather: Callable[[str], Gathered]  # given the question
    searches: bool = False  # it is asked beside the other searches
    results: int = 0  # how many a search is asked for
    within: Callable[[Rules, str], Gathered] | None = None  # `gather`, for a search that can take rules
    by_query: Callable[[str, str], Gathered] | None = (
        None  # for a source that needs the question and the query
    )

    @property
    def takes_queries(self) -> bool:
        return self.searches or self.by_query is not None

    def search(self, query: str, question: str) -> Answer:
        """Answer a query that is sent for a question. Each hit names it, unless it is the question itself."""
        if query == question:
            return self.answer(question)
        source = replace(self, gather=partial(self.by_query, question)) if self.by_query else self
        answer = source.answer(query)
        return replace(answer, hits=tuple(replace(hit, found_by=query) for hit in answer.hits))

    def under(self, rules: Rules) -> "HitSource":
        return replace(self, gather=partial(self.within, rules)) if self.within else self

    def answer(self, question: str) -> Answer:
        """A `ProviderError` is this source's own failure. Any other, such as a bad file's, is the run's."""
        started = time.perf_counter()
        try:
            found = self.gather(question)
        except ProviderError as error:
            seconds = time.perf_counter() - started
            return Answer(SourceReport(self.name, error.state, 0, str(error).rstrip("."), seconds))
        state: SourceState = "partial" if found.partial else "found" if found.hits else "empty"
        report = SourceReport(
            self.name, state, len(found.hits), found.partial, time.perf_counter() - started, found.sent
        )
        return Answer(report, found.hits, found.warnings, found.scholarly)
