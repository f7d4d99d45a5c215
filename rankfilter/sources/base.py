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
    """The hits that a source found for one question, and what it has to say about them."""

    hits: tuple[Hit, ...]
    warnings: tuple[str, ...] = ()
    partial: str = ""  # why some results are missing
    sent: str = ""  # what a search was asked
    scholarly: bool = False  # the hits are papers


@dataclass(frozen=True)
class Answer:
    """A source's hits, with the report on how the asking went. After a failure there is only the report."""

    report: SourceReport
    hits: tuple[Hit, ...] = ()
    warnings: tuple[str, ...] = ()
    scholarly: bool = False


@dataclass(frozen=True)
class HitSource:
    """Anything that can be asked a question and gives hits, such as a file or a search."""

    name: str
    gather: Callable[[str], Gathered]  # given the question
    searches: bool = False  # it is a search, so it is asked alongside the other searches
    results: int = 0  # how many a search is asked for
    within: Callable[[Rules, str], Gathered] | None = None  # `gather`, for a search that can take rules
    # `gather`, for a source that needs both the question and the query.
    by_query: Callable[[str, str], Gathered] | None = None

    @property
    def takes_queries(self) -> bool:
        """Return True if the source can be sent a query other than the question itself."""
        return self.searches or self.by_query is not None

    def search(self, query: str, question: str) -> Answer:
        """Answer a query that is sent on behalf of a question.

        Each hit names the query that found it, unless the query is the question itself.
        """
        if query == question:
            return self.answer(question)
        source = replace(self, gather=partial(self.by_query, question)) if self.by_query else self
        answer = source.answer(query)
        return replace(answer, hits=tuple(replace(hit, found_by=query) for hit in answer.hits))

    def under(self, rules: Rules) -> "HitSource":
        """Return a source that passes these rules on to its search, or this one if it takes no rules."""
        return replace(self, gather=partial(self.within, rules)) if self.within else self

    def answer(self, question: str) -> Answer:
        """Gather the hits for a question, and return them with a report.

        A `ProviderError` is this source's own failure, and goes into the report. Any other error, such as a
        bad file's, is the whole run's failure, and is raised.
        """
        started = time.perf_counter()
        try:
            found = self.gather(question)
        except ProviderError as error:
            seconds = time.perf_counter() - started
            return Answer(SourceReport(self.name, error.state, 0, str(error).rstrip("."), seconds))
        state: SourceState
        if found.partial:
            state = "partial"
        elif found.hits:
            state = "found"
        else:
            state = "empty"
        report = SourceReport(
            self.name, state, len(found.hits), found.partial, time.perf_counter() - started, found.sent
        )
        return Answer(report, found.hits, found.warnings, found.scholarly)
