from typing import Any

from rankfilter.provider import Failure, Page, Provider, ProviderError, Search
from rankfilter.sources.providers.fields import pick, within

_ENGINES = ("duckduckgo", "brave", "mojeek", "yahoo")
_DUCKDUCKGO = "https://html.duckduckgo.com/html/"
_BLOCKS = (202, 403, 418, 429)  # DuckDuckGo serves its challenge page with 202


class Ddgs(Provider):
    """Asks the engines of the ddgs package in turn, until one has results.

    They are called directly because `DDGS.text` reports a blocked request as "no results".
    """

    label = "Web search (ddgs)"
    url = _DUCKDUCKGO
    page_size = 10
    max_results = 100
    takes_site_operator = True
    terms = "It reads the engines' public pages, whose terms may not allow automated use or storing results."

    def __init__(self) -> None:
        self._engines: tuple[str, ...] = _ENGINES

    def query(self, question: str) -> str:
        return within(" ".join(word.strip("!") for word in question.split()), 400)  # "!w" would redirect

    def fetch(self, search: Search) -> Any:
        failures = []
        for name in self._engines if self.url == _DUCKDUCKGO else _ENGINES[:1]:
            try:
                if results := self._ask(name, search):
                    self._engines = (name,)  # later pages must continue the same list
                    return [vars(result) for result in results]
            except ProviderError as error:
                failures.append(error)
        if failures:
            raise failures[0]
        return []

    def read(self, reply: Any) -> Page:
        return Page(pick(reply, title="title", snippet="body", url="href"), more=True)

    def _ask(self, name: str, search: Search) -> Any:
        from ddgs.engines import ENGINES
        from ddgs.exceptions import DDGSException, TimeoutException

        from rankfilter.sources.providers.http import timed_out, unreachable

        def request(*arguments: Any, **options: Any) -> str:
            reply = engine.http_client.request(*arguments, **options)
            if reply.status_code != 200:
                state: Failure = "rate-limited" if reply.status_code in _BLOCKS else "failed"
                raise ProviderError(state, f"{name} answered {reply.status_code}; try again later")
            return str(reply.text)

        if name not in ENGINES["text"]:  # a later ddgs may turn an engine off
            raise ProviderError("failed", f"this version of ddgs has no engine {name}; use another provider")
        engine: Any = ENGINES["text"][name](timeout=search.timeout)
        engine.request = request
        if name == _ENGINES[0]:
            engine.search_url = self.url
        try:
            return engine.search(search.query, page=search.page + 1)
        except TimeoutException:
            raise timed_out(search.timeout) from None
        except DDGSException:
            raise unreachable(engine.search_url) from None
