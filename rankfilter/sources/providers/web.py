"""Web search with no key, through the ddgs package."""

from typing import Any

from rankfilter.provider import Page, Provider, ProviderError, Search
from rankfilter.sources.providers.fields import pick, within

# The package's default would put two encyclopedias first. It skips any engine that it has had to turn off.
_ENGINES = "duckduckgo,brave,google,mojeek,startpage,yahoo"
_DUCKDUCKGO = "https://html.duckduckgo.com/html/"
_OTHER_WAYS = "try again in a few minutes, or set up a provider with a key, such as Brave, in Settings"
_NOTHING = (
    "the web engines gave nothing. Either they have no page for these words, or they blocked the search; "
    f"use fewer words, {_OTHER_WAYS}"
)


class Ddgs(Provider):
    """Takes the first page of several engines, since asking for a second marks the caller as a robot."""

    label = "Web search (ddgs)"
    url = _DUCKDUCKGO
    page_size = max_results = 100
    takes_site_operator = True
    terms = "It reads the engines' public pages, whose terms may not allow automated use or storing results."

    def query(self, question: str) -> str:
        return within(" ".join(word.strip("!") for word in question.split()), 400)  # "!w" would redirect

    def fetch(self, search: Search) -> Any:
        from ddgs import DDGS
        from ddgs.exceptions import DDGSException, TimeoutException

        try:
            if self.url != _DUCKDUCKGO:
                return self._ask_own_address(search)
            return DDGS(timeout=search.timeout).text(search.query, max_results=search.size, backend=_ENGINES)
        except TimeoutException:
            raise ProviderError(
                "timed out", f"no web engine answered in {search.timeout} s; {_OTHER_WAYS}"
            ) from None
        except DDGSException as error:
            if "no results" in str(error).lower():  # which it also says when every engine refused
                return []
            raise ProviderError(
                "failed",
                "the web engines could not be reached, or they blocked the search; check the connection and "
                f"any proxy, {_OTHER_WAYS}",
            ) from None

    def read(self, reply: Any) -> Page:
        # DuckDuckGo's page for no results has one entry with nothing in it.
        records = pick((each for each in reply if each["href"]), title="title", snippet="body", url="href")
        return Page(records, warning="" if records else _NOTHING)

    def _ask_own_address(self, search: Search) -> list[dict[str, str]]:
        """Ask the user's own mirror of DuckDuckGo, and no other engine."""
        from ddgs.engines.duckduckgo import Duckduckgo

        class Mirror(Duckduckgo):
            search_url = self.url

        return [vars(result) for result in Mirror(timeout=search.timeout).search(search.query) or ()]
